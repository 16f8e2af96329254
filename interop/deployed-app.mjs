// An application that the install tests bundle, or run on another runtime. It prints what happened, and must then end
// by itself.
import { createDecisions, DecisionError, jev, openai } from '@decisions/sdk';

const { request, image, urls } = JSON.parse(process.env.SETUP);
const patient = { ...request, timeoutMs: 15_000 };
const jevAt = (baseUrl) => jev({ baseUrl, maxConnections: 2 });
const second = openai({ baseUrl: urls.openai, apiKey: 'key' });
const outcome = (providers, call) =>
  createDecisions({ providers })
    .ask(call)
    .then(
      ({ provider }) => provider,
      (error) => (error instanceof DecisionError ? `${error.name} ${error.code}` : error.name),
    );

async function main() {
  const fetchBefore = globalThis.fetch;
  const burst = await Promise.all(Array.from({ length: 20 }, () => outcome([jevAt(urls.jev)], patient)));
  const report = {
    burst: [...new Set(burst)],
    image: await outcome([second], { ...patient, images: [image] }),
    fallback: await outcome([jevAt(urls.failing), second], patient),
    timeout: await outcome([jevAt(urls.silent)], { ...request, timeoutMs: 500 }),
    abort: await outcome([jevAt(urls.silent)], { ...patient, signal: AbortSignal.timeout(100) }),
    secure: await outcome([jevAt(urls.secure)], patient),
    sameFetch: globalThis.fetch === fetchBefore,
  };
  console.log(JSON.stringify(report));
}
void main();
