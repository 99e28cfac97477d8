/** The server's token. A request that is refused for want of it waits here until the user has given one. */
import { useLayoutEffect, useState } from "preact/hooks";

export interface TokenPrompt {
  /** Whether a token was sent and turned down. */
  wasRefused: boolean;
  /** Keeps the token until the tab is closed, and lets the waiting requests go again. */
  enter(token: string): void;
}

const TOKEN_KEY = "moodcast-token";

let show: (prompt?: TokenPrompt) => void = () => {};
let entered: Promise<void> | undefined;

function askForToken(wasRefused: boolean): Promise<void> {
  entered ??= new Promise((resolve) => {
    const interrupted = document.activeElement as HTMLElement | null;
    const enter = (token: string): void => {
      sessionStorage.setItem(TOKEN_KEY, token);
      entered = undefined;
      show(undefined);
      // The page is shown again only after this turn.
      setTimeout(() => entered ?? interrupted?.focus());
      resolve();
    };
    show({ wasRefused, enter });
  });
  return entered;
}

/** Sends a request until its answer is no longer a 401. */
export async function withToken(
  send: (headers: Record<string, string>) => Promise<Response>,
): Promise<Response> {
  for (;;) {
    const token = sessionStorage.getItem(TOKEN_KEY);
    const response = await send(token ? { authorization: `Bearer ${token}` } : {});
    if (response.status !== 401) return response;
    if (token === sessionStorage.getItem(TOKEN_KEY)) await askForToken(token !== null);
  }
}

export function useTokenPrompt(): TokenPrompt | undefined {
  const [prompt, setPrompt] = useState<TokenPrompt>();
  useLayoutEffect(() => {
    show = setPrompt;
  }, []);
  return prompt;
}
