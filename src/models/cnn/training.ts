/** Trains the network by Adam on the cross-entropy with the vote shares, and stops early on held-out rows. */
import { counted } from "../../base/reporter.js";
import { chunks, mean } from "../../compute/arrays.js";
import { Random } from "../../compute/random.js";
import { klDivergence } from "../../metrics/divergence.js";
import type { WordVectors } from "../../vectors/word-vectors.js";
import type { FitContext } from "../contract.js";
import type { GradientSink } from "./dense-layer.js";
import { address } from "./kernel.js";
import { initialWeights, type Shape } from "./layout.js";
import { BATCH, type Example, Network } from "./network.js";

export interface TrainingSettings {
  epochs: number;
  patience: number;
  rate: number;
  dropout: number;
}

const MEAN_DECAY = 0.9;
const SQUARE_DECAY = 0.999;

/** Each call gives the sink that takes Adam's next step. */
function adamOn({ workspace: { heap, kernels, weights } }: Network, rate: number): () => GradientSink {
  const means = heap.allocate(Float32Array, weights.length);
  const squares = heap.allocate(Float32Array, weights.length);
  let steps = 0;
  return () => {
    steps++;
    const corrected = (rate * Math.sqrt(1 - SQUARE_DECAY ** steps)) / (1 - MEAN_DECAY ** steps);
    return (start: number, gradients: Float32Array) =>
      kernels.adam(
        address(weights, start),
        address(gradients),
        address(means, start),
        address(squares, start),
        gradients.length,
        corrected,
        MEAN_DECAY,
        SQUARE_DECAY,
      );
  };
}

/** The weights of the epoch that did best on `heldOut`, or of the last one if that is empty. */
export function trainWeights(
  shape: Shape,
  vectors: WordVectors,
  training: Example[],
  heldOut: Example[],
  { settings, seed, reporter }: FitContext<TrainingSettings>,
): Float32Array {
  const random = new Random(seed);
  const best = { weights: initialWeights(shape, random), epoch: 0, loss: Infinity };
  const network = new Network(shape, best.weights, vectors);
  const nextStep = adamOn(network, settings.rate);
  const heldOutTexts = heldOut.map(({ ids }) => ids);

  for (let epoch = 1; epoch <= settings.epochs; epoch++) {
    let done = 0;
    for (const batch of chunks(random.shuffle(training), BATCH)) {
      network.differentiate(batch, settings.dropout, random, nextStep());
      done += batch.length;
      reporter.progress(`Training the CNN, epoch ${epoch}`, done, training.length);
    }
    if (heldOut.length === 0) continue;
    const loss = mean(
      network.read(heldOutTexts, ({ shares }, text) => klDivergence(shares, heldOut[text].shares)),
    );
    if (loss < best.loss) {
      best.weights.set(network.workspace.weights);
      Object.assign(best, { epoch, loss });
    } else if (epoch - best.epoch >= settings.patience) break;
  }
  if (heldOut.length === 0) return network.workspace.weights.slice();
  reporter.note(
    `The CNN did best on ${counted(heldOut.length, "held-out row")} after ${counted(best.epoch, "epoch")}.`,
  );
  return best.weights;
}
