import type { OpenContext } from "../models/contract.js";
import { Forecaster, type Reading, readText, type Verdict } from "../models/forecaster.js";
import { languageOf } from "../text/language.js";
import { dataOf, type ModelSource } from "./built-ins.js";

/** Who answers: one model, or one for Chinese texts and one for the rest. */
export interface Seats {
  main: ModelSource;
  chinese?: ModelSource;
}

export interface Answer extends Verdict {
  /** The answering model's labels. */
  names: string[];
  /** The answering model's name, if it is a built-in. */
  model?: string;
}

/** Sends each text to the model for its script, opening a model only when a text needs it. */
export class Panel {
  readonly #seats: Seats;
  readonly #context: OpenContext;
  readonly #forecasters = new Map<ModelSource, Promise<Forecaster>>();

  constructor(seats: Seats, context: OpenContext = {}) {
    this.#seats = seats;
    this.#context = context;
  }

  /** Models that share a panel share a tokenizer. */
  read(rows: readonly Pick<Reading, "id" | "text">[]): Reading[] {
    return rows.map((row) => {
      const language = languageOf(row.text);
      return readText(row, dataOf(this.#sourceFor(language)).info.tokenizer, language);
    });
  }

  async answer(readings: readonly Reading[], explain: boolean = false): Promise<Answer[]> {
    const sources = readings.map(({ language }) => this.#sourceFor(language));
    const answers: Answer[] = new Array(readings.length);
    for (const source of new Set(sources)) {
      const forecaster = await this.#open(source);
      const verdicts = await forecaster.judge(
        readings.filter((_, row) => sources[row] === source),
        explain,
      );
      const names = forecaster.info.labels;
      const model = typeof source === "string" ? source : undefined;
      let next = 0;
      sources.forEach((own, row) => {
        if (own !== source) return;
        const { shares, labels, reason, evidence } = verdicts[next++];
        answers[row] = { shares, labels, reason, evidence, names, model };
      });
    }
    return answers;
  }

  #sourceFor(language: Reading["language"]): ModelSource {
    return (language === "zh" && this.#seats.chinese) || this.#seats.main;
  }

  #open(source: ModelSource): Promise<Forecaster> {
    const forecaster = this.#forecasters.get(source) ?? Forecaster.open(dataOf(source), this.#context);
    this.#forecasters.set(source, forecaster);
    // A failed download should not be remembered for the life of a server.
    forecaster.catch(() => this.#forecasters.delete(source));
    return forecaster;
  }
}
