import type { ServerResponse } from 'node:http';
import type { Reply, Service } from './service';

/** The ways in which a simulated service can misbehave. Only OpenAI's format has a `refusal`. */
export const SIMULATED_FAULTS = [
  'outage',
  'rate_limit',
  'quota',
  'wrong_key',
  'firewall',
  'hang',
  'reset',
  'malformed',
  'refusal',
] as const;

export type SimulatedFault = (typeof SIMULATED_FAULTS)[number];

export function sendFault(response: ServerResponse, fault: Exclude<SimulatedFault, 'refusal'>, service: Service): void {
  switch (fault) {
    case 'hang':
      break;
    case 'reset':
      response.writeHead(200).write('{"answers":', () => response.destroy());
      break;
    case 'malformed':
      sendReply(response, { status: 200, body: { answers: {} } });
      break;
    case 'firewall':
      response.writeHead(403, { 'content-type': 'text/html' }).end('<html><body>Simulated: blocked</body></html>');
      break;
    default:
      if (fault === 'rate_limit') response.setHeader('retry-after', '1');
      sendReply(response, service.errors[fault]);
  }
}

export function sendReply(response: ServerResponse, { status, body }: Reply): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}
