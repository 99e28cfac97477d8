import { type Document, fullText } from "../corpus/document.js";
import type { Passage } from "../models/contract.js";
import type { Forecast, ForecastOptions } from "../models/forecast.js";
import { Forecaster } from "../models/forecaster.js";
import { type Language, languageOf } from "../text/language.js";
import { tokenize } from "../text/tokenizer.js";
import { dataOf, type ModelSource } from "./built-ins.js";
import { type Routes, routedLanguages, sourceFor } from "./routes.js";

/** Sends each text to the model for its language, opening a model only when a text needs it. */
export class Router {
  readonly #routes: Routes;
  readonly #forecasters = new Map<ModelSource, Promise<Forecaster>>();

  readonly #languages: Language[];

  constructor(routes: Routes) {
    this.#languages = routedLanguages(routes);
    this.#routes = routes;
  }

  /** Each document with its language, and tokenized for the model that will answer it. */
  read(documents: readonly Document[]): Passage[] {
    return documents.map((document) => {
      const text = fullText(document);
      const language = languageOf(text, this.#languages);
      const { tokenizer } = dataOf(sourceFor(this.#routes, language)).info;
      return { id: document.id, text, tokens: tokenize(text, tokenizer), language, document };
    });
  }

  async predict(passages: readonly Passage[], options: ForecastOptions = {}): Promise<Forecast[]> {
    const sources = passages.map(({ language }) => sourceFor(this.#routes, language));
    const forecasts: Forecast[] = new Array(passages.length);
    for (const source of new Set(sources)) {
      const routed = passages.filter((_, row) => sources[row] === source);
      const answered = await (await this.#open(source)).predict(routed, options);
      let next = 0;
      sources.forEach((own, row) => {
        if (own === source) forecasts[row] = answered[next++];
      });
    }
    return forecasts;
  }

  #open(source: ModelSource): Promise<Forecaster> {
    const name = typeof source === "string" ? source : undefined;
    const { encoderFolder, fast } = this.#routes;
    const forecaster =
      this.#forecasters.get(source) ?? Forecaster.open(dataOf(source), { encoderFolder, fast }, name);
    this.#forecasters.set(source, forecaster);
    // A failed download should not be remembered for the life of a server.
    forecaster.catch(() => this.#forecasters.delete(source));
    return forecaster;
  }
}
