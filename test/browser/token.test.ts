import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:https";
import { expect, onTestFinished, test } from "vitest";
import { scratchPath } from "../support/files.js";
import {
  download,
  expectFocus,
  expectText,
  headline,
  open,
  page,
  pick,
  press,
  serve,
  visit,
} from "./support.js";

const TOKEN = "a-token-for-these-tests";

async function type(token: string) {
  await expectFocus().toBe("password");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type(`${token}\n`);
}

/** Ends TLS on loopback, and serves the server at `target` under /moods/. */
async function startProxy(target: string) {
  const [key, cert] = [scratchPath("key.pem"), scratchPath("cert.pem")];
  const flags =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=moods.localhost";
  execFileSync("openssl", [...flags.split(" "), "-keyout", key, "-out", cert], { stdio: "ignore" });
  const proxy = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (incoming, outgoing) => {
    const { method, headers, url } = incoming;
    const onward = request(target + url.replace(/^\/moods/, ""), { method, headers }, (answer) => {
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
    });
    incoming.pipe(onward.on("error", () => outgoing.destroy()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  return `https://moods.localhost:${proxy.address().port}/moods/`;
}

test("a server that comes back with a token gets the form, with the focus, and the work goes on", async () => {
  const first = await serve();
  await open(first.url);
  await headline("A").fill("Dog rescued");
  await expectText(".verdict").toContain("%");
  first.child.kill("SIGTERM");
  await first.exited;
  await serve("--port", new URL(first.url).port, "--token", TOKEN);
  await headline("A").fill("Dog rescued from the flood");
  await type("not-the-right-token");
  await expectText("[role=alert]").toContain("not accepted");
  await type(TOKEN);
  await expectText(".findings:not(.stale) .verdict").toContain("%");
  await expectFocus().toBe("textarea");
  expect(await headline("A").inputValue()).toBe("Dog rescued from the flood");
});

test("behind a TLS proxy, the token opens forecasts, uploads, training and downloads", async () => {
  const server = await serve("--token", TOKEN, "--allow-host", "moods.localhost");
  await open(await startProxy(server.url), { ignoreHTTPSErrors: true });
  await type(TOKEN);
  await headline("A").fill("Dog rescued");
  await expectText(".verdict").toContain("%");
  await visit("My audience");
  await pick("examples/stories.jsonl");
  await press("Train");
  await expectText(".model").toContain("74 stories");
  expect((await download("Download")).text).toMatch(/^SQLite format 3/);
});
