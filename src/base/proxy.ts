import type { Dispatcher, EnvHttpProxyAgent } from "undici";
import { InputError } from "./errors.js";

/**
 * A dispatcher that honours `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`, in either case.
 * Pass it to undici's own `fetch` or `request`, and close it afterwards.
 */
export async function proxyAgent(options: EnvHttpProxyAgent.Options = {}): Promise<Dispatcher> {
  const { EnvHttpProxyAgent } = await import("undici");
  try {
    // Many proxies allow tunnels to port 443 alone, so plain HTTP is forwarded instead.
    return new EnvHttpProxyAgent({ proxyTunnel: false, ...options });
  } catch {
    // The address is not quoted, as it may hold a password.
    throw new InputError("HTTPS_PROXY or HTTP_PROXY is not a URL. Write it like http://proxy.example:3128.");
  }
}
