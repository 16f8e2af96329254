import {
  type DecideOptions,
  DecisionError,
  type DecisionResponse,
  type ProviderRequest,
  parseRequest,
  type Region,
} from '@decisions/protocol';
import type { Endpoint } from './endpoint';

interface ProviderMethods {
  decide(request: ProviderRequest, options?: DecideOptions): Promise<DecisionResponse>;
  whyDisabled(call: { readonly region?: Region | undefined }): string | undefined;
}

/** The methods of an HTTP provider. Both read the same endpoint, so they agree on whether it is switched off. */
export function providerMethods(provider: string, endpointFor: (region?: Region) => Endpoint): ProviderMethods {
  const decide: ProviderMethods['decide'] = async (input, options = {}) => {
    const request = parseRequest(input);
    const endpoint = endpointFor(request.region);
    if ('send' in endpoint) return endpoint.send(request, options);
    throw switchedOff(provider, endpoint.problem);
  };
  return {
    decide,
    whyDisabled({ region }) {
      const endpoint = endpointFor(region);
      // A replaced `decide`, such as a test's mock, may need no key, so only calling it can tell.
      return 'problem' in endpoint && this.decide === decide
        ? switchedOffMessage(provider, endpoint.problem)
        : undefined;
    },
  };
}

export function switchedOffMessage(provider: string, problem: string): string {
  return `${provider} is switched off: ${problem}`;
}

export function switchedOff(provider: string, problem: string): DecisionError {
  return new DecisionError('decision_disabled', switchedOffMessage(provider, problem), {
    provider,
    reason: 'disabled',
  });
}
