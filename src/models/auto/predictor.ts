import { argmax } from "../../compute/arrays.js";
import type { ModelData, OpenContext, Passage, Predictor, Score } from "../contract.js";
import { WordForecaster } from "../linear/predictor.js";
import { sharesOf } from "../targets.js";
import type { Neighbourhood } from "./neighbourhood.js";
import type { SentenceScorer } from "./sentences.js";
import type { ArchiveRule, AutoSettings, AutoState } from "./state.js";

type AutoModel = ModelData<AutoSettings, AutoState>;

function decide(shares: number[], thresholds: number[]): number[] {
  const top = argmax(shares);
  const decided: number[] = [];
  for (let label = 0; label < shares.length; label++) {
    if (label === top || shares[label] >= thresholds[label]) decided.push(label);
  }
  return decided;
}

async function openSentences(
  { info, state }: AutoModel,
  { encoderFolder }: OpenContext,
): Promise<SentenceScorer | undefined> {
  if (!state.sentences || !info.encoder) return undefined;
  const [{ openEncoder }, { SentenceScorer }] = await Promise.all([
    import("../../vectors/encoder/index.js"),
    import("./sentences.js"),
  ]);
  // The runner spreads the texts over the threads that the user allows.
  const encoder = await openEncoder(info.encoder, { folder: encoderFolder, threads: 1 });
  return new SentenceScorer(state.sentences, encoder, info.labels.length);
}

export async function openAuto(model: AutoModel, context: OpenContext): Promise<Predictor> {
  const { info, state, stories, vectors } = model;
  const words = new WordForecaster(state, info.labels);
  const sentences = await openSentences(model, context);
  const { blend, weights, thresholds, network, pooled }: ArchiveRule =
    (stories && vectors && state.withArchive) || state;
  const readPooled =
    pooled && vectors && (await import("./pooled.js")).pooledScorer(pooled, vectors, info.labels.length);
  const lookalikes =
    weights.lookalikes !== undefined && stories
      ? new (await import("./lookalikes.js")).Lookalikes(
          stories.tokens,
          sharesOf(stories.votes, info.labels.length),
          state.baseline,
        )
      : undefined;
  // The search code is loaded only for a forecast that needs it.
  let opened: Promise<Neighbourhood> | undefined;
  const neighbourhood = (): Promise<Neighbourhood> | undefined => {
    if (stories && vectors)
      opened ??= import("./neighbourhood.js").then(
        ({ Neighbourhood }) => new Neighbourhood(info, stories, vectors),
      );
    return opened;
  };

  async function score(passages: Passage[], explain: boolean): Promise<(Score | null)[]> {
    const near = network || explain ? await neighbourhood() : undefined;
    const ofSentences = await sentences?.scoresOf(
      passages.map(({ text }) => text),
      weights,
    );
    const ofPooled = readPooled?.(passages);
    return passages.map((passage, row) => {
      const vote = network && near?.scoresOf(passage, network, state.baseline);
      const alike = lookalikes?.scoresOf(passage.tokens);
      const others =
        (ofSentences || ofPooled || vote || alike) &&
        state.baseline.map(
          (_, label) =>
            (ofSentences?.[row][label] ?? 0) +
            (weights.pooled ?? 0) * (ofPooled?.[row * info.labels.length + label] ?? 0) +
            (weights.network ?? 0) * (vote?.[label] ?? 0) +
            (weights.lookalikes ?? 0) * (alike?.[label] ?? 0),
        );
      const forecast = words.score(passage, explain, blend, others);
      if (forecast && thresholds) forecast.labels = decide(forecast.shares, thresholds);
      if (forecast?.evidence && near) forecast.evidence.neighbours = near.evidenceFor(passage);
      return forecast;
    });
  }
  return { score };
}
