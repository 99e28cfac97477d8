import type { JSX, TargetedSubmitEvent } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { TokenPrompt } from "../token.js";
import { Empty } from "./states.js";

export function TokenForm({ prompt }: { prompt: TokenPrompt }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => field.current?.focus(), [prompt]);
  const submit = (event: TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    prompt.enter(String(field.current?.value).trim());
  };
  return (
    <Empty title="This server asks for a token">
      <p>Whoever started it set one. It is kept only until you close this tab.</p>
      <form class="fields" onSubmit={submit}>
        <label>
          Token
          <input
            ref={field}
            type="password"
            required
            pattern="\s*[!-~]+\s*"
            autocomplete="current-password"
          />
        </label>
        <button type="submit" class="primary">
          Open
        </button>
      </form>
      {prompt.wasRefused && <p role="alert">That token was not accepted.</p>}
    </Empty>
  );
}
