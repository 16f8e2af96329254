import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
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
  readonly service: Service;
  requests: number;
  fault: SimulatedFault;
  faultsLeft: number;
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
  const jev: Endpoint = { service: jevService, requests: 0, fault: 'outage', faultsLeft: 0 };
  const openai: Endpoint = { ...jev, service: openaiService };
  const endpoints = new Map(Object.entries({ '/v1/systemone': jev, '/v1/decisions': openai }));

  const server = createServer((request, response) => {
    const endpoint = endpoints.get(request.url?.split('?')[0] ?? '');
    if (endpoint && request.method === 'POST') void handle(request, response, endpoint, apiKey);
    else sendReply(response, plainError(endpoint ? 405 : 404, `POST to ${[...endpoints.keys()].join(' or ')}.`));
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    jev: controls(jev, url),
    openai: controls(openai, `${url}/v1`),
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

function controls(endpoint: Endpoint, baseUrl: string): SimulatedService {
  const faults = SIMULATED_FAULTS.filter((fault) => fault !== 'refusal' || endpoint.service === openaiService);
  return {
    baseUrl,
    get requestCount() {
      return endpoint.requests;
    },
    fail(fault, times) {
      endpoint.fault = parseInput(z.enum(faults), fault, ['fault']);
      endpoint.faultsLeft =
        parseInput(z.optional(z.int().check(z.gte(0))), times, ['times']) ?? Number.POSITIVE_INFINITY;
    },
    recover() {
      endpoint.faultsLeft = 0;
    },
  };
}

async function handle(
  request: IncomingMessage,
  response: ServerResponse,
  endpoint: Endpoint,
  apiKey: string | undefined,
): Promise<void> {
  const { service } = endpoint;
  endpoint.requests++;
  const fault = endpoint.faultsLeft-- > 0 ? endpoint.fault : undefined;
  const key = request.headers.authorization?.match(/^Bearer (.+)$/)?.[1];
  response.setHeader(service.requestIdHeader, `req_${randomBytes(16).toString('hex')}`);
  try {
    const body = await readJson(request);
    if (apiKey !== undefined && key !== apiKey) sendReply(response, service.error(key ? 'wrong_key' : 'no_key'));
    else if (fault && fault !== 'refusal') sendFault(response, fault, service);
    else sendReply(response, service.answer(body, fault === 'refusal'));
  } catch (error) {
    request.resume();
    sendReply(
      response,
      error instanceof UnreadableBody ? plainError(error.status, error.message) : service.error('bad_body'),
    );
  }
}

function plainError(status: number, message: string): Reply {
  return { status, body: { error: { message: `Simulated: ${message}` } } };
}
