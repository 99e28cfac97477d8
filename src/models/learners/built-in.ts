/** A built-in's own forecast as a learner, so that a small corpus starts from it and learns only how it differs. */
import { sum } from "../../compute/arrays.js";
import { fullText } from "../../corpus/document.js";
import { tokenize } from "../../text/tokenizer.js";
import type { Stack } from "../auto/stack.js";
import type { ModelInfo, Passage, Pretraining } from "../contract.js";
import type { Learner, LearnerContext, LearnerOpenContext, LearnerPredictor, OutOfFold } from "./contract.js";
import { seenInPretraining, shareTrainingVectors } from "./embeddings.js";
import type { StackSettings } from "./settings.js";

export interface BuiltInState {
  /** The built-in's labels and its whole stack, so that a later release's built-in changes nothing here. */
  labels: string[];
  stack: unknown;
  /** The log of each of the model's own mean shares. */
  baseline: number[];
}

/** Labels that the built-in lacks keep their mean shares, and the others divide the rest as it would. */
function logitsOf(shares: number[], theirs: number[], baseline: number[]): number[] {
  const room = sum(theirs.map((their, label) => (their < 0 ? 0 : Math.exp(baseline[label]))));
  const total = sum(theirs.map((their) => shares[their] ?? 0));
  return theirs.map((their, label) =>
    their < 0 ? 0 : Math.log((room * shares[their]) / total) - baseline[label],
  );
}

async function open(
  { labels, stack, baseline }: BuiltInState,
  { info }: { info: Pick<ModelInfo, "labels" | "encoder"> },
  { openStack, ...context }: LearnerOpenContext,
): Promise<LearnerPredictor> {
  // The model learns its own audiences, so the built-in forecasts for its average.
  const described = { ...info, labels, audiences: undefined } as ModelInfo<StackSettings>;
  const predictor = await openStack({ info: described, state: stack as Stack }, context);
  const theirs = info.labels.map((label) => labels.indexOf(label.toLowerCase()));
  return {
    predict: async (passages) =>
      (await predictor.score(passages as Passage[], false)).map(
        (score) => score && { logits: logitsOf(score.shares, theirs, baseline) },
      ),
  };
}

export const builtInForecast: Learner<BuiltInState> = {
  tags: { priorWeight: 5, usesEncoder: true },
  applies: ({ pretraining, settings, data }) =>
    pretraining?.builtIn !== undefined && settings.transfer !== false && data.tokenizer === "standard",
  async crossValidate(context: LearnerContext): Promise<OutOfFold<BuiltInState>> {
    const { data, plan, pretraining, encoder, encoderFolder, openStack } = context;
    const builtIn = pretraining?.builtIn as NonNullable<Pretraining["builtIn"]>;
    const { name, labels, state: stack, learned } = builtIn;
    const state = { labels, stack, baseline: plan.baseline };
    const predictor = await open(
      state,
      { info: { labels: data.labels, encoder } },
      { encoderFolder, openStack },
    );
    const passages = plan.validation.map((place): Passage => {
      const document = data.documents[plan.order[place]];
      const text = fullText(document);
      return {
        id: document.id,
        text,
        tokens: tokenize(text, data.tokenizer),
        language: data.languages[0],
        document,
      };
    });
    await shareTrainingVectors(context, passages);
    const logits = new Float32Array(passages.length * plan.labels);
    for (const [row, output] of (await predictor.predict(passages)).entries())
      if (output) logits.set(output.logits, row * plan.labels);
    return { logits, seen: seenInPretraining(context, learned), builtIn: name, fit: () => state };
  },
  open,
};
