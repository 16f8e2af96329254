import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { closedObject, parseInput } from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import { SIMULATED_FAULTS, type SimulatedFault, sendFault, sendReply } from './faults';
import { jevService } from './jev-service';
import { openaiService } from './openai-service';
import { readJson, UnreadableBody } from './read-body';
import type { Reply, Service } from './service';

export interface SimulatorOptions {
  /** On 127.0.0.1. Default: any free one. */
  readonly port?: number | undefined;
  /** The only key to accept. Default: any key, or none. */
  readonly apiKey?: string | undefined;
}

export interface SimulatedService {
  /** What to give this service's client as its base URL. */
  readonly baseUrl: string;
  /** How many requests have arrived, failed ones included. */
  readonly requestCount: number;
  /** Makes the next `times` requests misbehave. Default: all of them, until `recover`. */
  fail(fault: SimulatedFault, times?: number): void;
  recover(): void;
}

export interface Simulator {
  readonly jev: SimulatedService;
  readonly openai: SimulatedService;
  close(): Promise<void>;
}

interface Endpoint {
  readonly handle: RequestListener;
  controls(baseUrl: string): SimulatedService;
}

const optionsSchema = closedObject({
  port: z.optional(z.int().check(z.gte(0), z.lte(65_535))),
  apiKey: z.optional(z.string()),
});

/**
 * Serves both wire formats on loopback. Answers come from counting shared words, and say so: every model name ends in
 * `-simulated`.
 */
export async function startSimulator(options: SimulatorOptions = {}): Promise<Simulator> {
  const { port = 0, apiKey } = parseInput(optionsSchema, options, ['options']);
  const [jev, openai] = [endpointOf(jevService, apiKey), endpointOf(openaiService, apiKey)];
  const endpoints = new Map(Object.entries({ '/v1/systemone': jev, '/v1/decisions': openai }));

  const server = createServer((request, response) => {
    const endpoint = endpoints.get(request.url?.split('?')[0] ?? '');
    if (endpoint && request.method === 'POST') endpoint.handle(request, response);
    else sendReply(response, plainError(endpoint ? 405 : 404, `POST to ${[...endpoints.keys()].join(' or ')}.`));
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    jev: jev.controls(url),
    openai: openai.controls(`${url}/v1`),
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

function endpointOf(service: Service, apiKey: string | undefined): Endpoint {
  const faultSchema = z.enum(SIMULATED_FAULTS.filter((fault) => fault !== 'refusal' || service === openaiService));
  let requestCount = 0;
  let nextFault: SimulatedFault | undefined;
  let faultsLeft = 0;
  return {
    controls: (baseUrl) => ({
      baseUrl,
      get requestCount() {
        return requestCount;
      },
      fail(fault, times) {
        nextFault = parseInput(faultSchema, fault, ['fault']);
        faultsLeft = parseInput(z.optional(z.int().check(z.gte(0))), times, ['times']) ?? Infinity;
      },
      recover() {
        faultsLeft = 0;
      },
    }),

    async handle(request, response) {
      requestCount++;
      const fault = faultsLeft-- > 0 ? nextFault : undefined;
      const key = request.headers.authorization?.match(/^Bearer (.+)$/)?.[1];
      response.setHeader(service.requestIdHeader, `req_${randomBytes(16).toString('hex')}`);
      try {
        const body = await readJson(request);
        if (apiKey !== undefined && key !== apiKey) sendReply(response, service.errors[key ? 'wrong_key' : 'no_key']);
        else if (fault && fault !== 'refusal') sendFault(response, fault, service);
        else sendReply(response, service.answer(body, fault === 'refusal'));
      } catch (error) {
        request.resume();
        const isUnreadable = error instanceof UnreadableBody;
        sendReply(response, isUnreadable ? plainError(error.status, error.message) : service.errors.bad_body);
      }
    },
  };
}

function plainError(status: number, message: string): Reply {
  return { status, body: { error: { message: `Simulated: ${message}` } } };
}
