/** Asks the server, and ties each answer to the inputs that it was asked with. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";

export interface Requested<Value> {
  /** The answer to the present inputs, and never to any others. */
  value?: Value;
  /** The last answer, which may be to earlier inputs. A view that shows it must mark it as out of date. */
  latest?: Value;
  error?: Error;
  isLoading: boolean;
  retry(): void;
}

export interface Question<Value> {
  /** Tells it from the other questions, whatever their order. */
  key: number;
  inputs: unknown[];
  /** Absent while there is nothing to ask. */
  ask?(signal: AbortSignal): Promise<Value>;
}

interface Attempt<Value> extends Pick<Requested<Value>, "value" | "latest" | "error" | "isLoading"> {
  inputs: unknown[];
  controller: AbortController;
}

function isFor({ inputs }: Attempt<unknown>, wanted: unknown[]): boolean {
  return inputs.length === wanted.length && inputs.every((input, at) => Object.is(input, wanted[at]));
}

/** Asks each question again when its inputs change. The request that it overtakes is aborted, so the server drops it. */
export function useRequests<Value>(questions: Question<Value>[]): Requested<Value>[] {
  const attempts = useRef(new Map<number, Attempt<Value>>()).current;
  const [, redraw] = useState({});

  const drop = (key: number): void => {
    attempts.get(key)?.controller.abort();
    attempts.delete(key);
  };
  const start = ({ key, inputs, ask }: Question<Value>): void => {
    const latest = attempts.get(key)?.latest;
    drop(key);
    if (!ask) return;
    const attempt: Attempt<Value> = { inputs, latest, isLoading: true, controller: new AbortController() };
    attempts.set(key, attempt);
    const settle = (outcome: Partial<Attempt<Value>>): void => {
      if (attempt.controller.signal.aborted) return;
      Object.assign(attempt, outcome, { isLoading: false });
      redraw({});
    };
    ask(attempt.controller.signal).then(
      (value) => settle({ value, latest: value }),
      (error: Error) => settle({ error }),
    );
  };

  useLayoutEffect(() => {
    for (const key of attempts.keys()) if (!questions.some((open) => open.key === key && open.ask)) drop(key);
    for (const question of questions) {
      const attempt = attempts.get(question.key);
      if (!attempt || !isFor(attempt, question.inputs)) start(question);
    }
  });
  useLayoutEffect(() => () => [...attempts.keys()].forEach(drop), []);

  return questions.map((question) => {
    const retry = (): void => {
      start(question);
      redraw({});
    };
    if (!question.ask) return { isLoading: false, retry };
    const attempt = attempts.get(question.key);
    if (!attempt || !isFor(attempt, question.inputs))
      return { latest: attempt?.latest, isLoading: true, retry };
    const { value, latest, error, isLoading } = attempt;
    return { value, latest, error, isLoading, retry };
  });
}

export function useRequest<Value>(ask: Question<Value>["ask"], inputs: unknown[]): Requested<Value> {
  return useRequests([{ key: 0, inputs, ask }])[0];
}

export interface Action<Given extends unknown[]> {
  run(...given: Given): Promise<void>;
  isBusy: boolean;
  error?: Error;
}

/** Work that a button starts, one run at a time. */
export function useAction<Given extends unknown[]>(
  work: (...given: Given) => Promise<unknown>,
): Action<Given> {
  const [state, setState] = useState<Omit<Action<Given>, "run">>({ isBusy: false });
  const run = async (...given: Given): Promise<void> => {
    if (state.isBusy) return;
    setState({ isBusy: true });
    await work(...given).then(
      () => setState({ isBusy: false }),
      (error: Error) => setState({ isBusy: false, error }),
    );
  };
  return { ...state, run };
}
