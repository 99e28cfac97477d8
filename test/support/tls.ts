import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { scratchPath } from "./files.js";

/** A self-signed certificate for `localhost`. A command trusts it if NODE_EXTRA_CA_CERTS is `certPath`. */
export function localCertificate() {
  const [keyPath, certPath] = [scratchPath("key.pem"), scratchPath("cert.pem")];
  const request =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=localhost";
  const rest = ["-addext", "subjectAltName=DNS:localhost", "-keyout", keyPath, "-out", certPath];
  execFileSync("openssl", [...request.split(" "), ...rest], { stdio: "ignore" });
  return { keyPath, certPath, key: readFileSync(keyPath), cert: readFileSync(certPath) };
}
