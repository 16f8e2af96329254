import {
  type DecideOptions,
  DecisionError,
  type DecisionRequest,
  type DecisionResponse,
  parseRequest,
  type Region,
} from '@decisions/protocol';
import type { Endpoint } from './endpoint';

interface ProviderMethods {
  decide(request: DecisionRequest, options?: DecideOptions): Promise<DecisionResponse>;
  whyDisabled(call: { readonly region?: Region | undefined }): string | undefined;
}

/** The methods of an HTTP provider. Both read the same endpoint, so they agree on whether it is switched off. */
export function providerMethods(provider: string, endpointFor: (region?: Region) => Endpoint): ProviderMethods {
  const switchedOff = (problem: string): string => `${provider} is switched off: ${problem}`;
  const decide: ProviderMethods['decide'] = async (input, { signal } = {}) => {
    const request = parseRequest(input);
    const endpoint = endpointFor(request.region);
    if ('send' in endpoint) return endpoint.send(request, signal);
    throw new DecisionError('decision_disabled', switchedOff(endpoint.problem), { provider, reason: 'disabled' });
  };
  return {
    decide,
    whyDisabled({ region }) {
      const endpoint = endpointFor(region);
      // A replaced `decide`, such as a test's mock, may need no key, so only calling it can tell.
      return 'problem' in endpoint && this.decide === decide ? switchedOff(endpoint.problem) : undefined;
    },
  };
}
