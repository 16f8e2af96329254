import type { DecisionError, FailureReason } from '@decisions/sdk';

const CHECK_URL = "Check the provider's base URL and model.";
const CHECK_PROXY = 'Check the address and login in HTTPS_PROXY or HTTP_PROXY, or list this host in NO_PROXY.';
const CHECK_NETWORK =
  'Check the base URL, and that the host can be reached from here. Behind a proxy, set HTTPS_PROXY; for a private certificate, NODE_EXTRA_CA_CERTS.';

const BY_REASON: { readonly [Reason in FailureReason]?: string } = {
  auth: 'Check that the key is whole, has not been revoked, and belongs to this host.',
  quota: 'Add credit to your account with the provider, or raise its spending limit.',
  rate_limited: "Wait and try again. If it lasts, raise your account's rate limit, or send less with this key.",
  blocked: "A firewall or gateway declined a harmless question. Check its rules, and the key's permissions.",
  timeout: `If the host is only slow, raise defaults.timeoutMs in --config. Otherwise: ${CHECK_NETWORK}`,
  network: CHECK_NETWORK,
  stale_connection: CHECK_NETWORK,
  malformed_reply: `The host does not speak this provider's format. ${CHECK_URL}`,
  provider_error: `The provider may be down, so try again later. If it lasts: ${CHECK_URL}`,
};

/** Absent for a provider that is switched off, whose message has its own remedy. */
export function remedyFor({ code, reason, upstreamStatus = 0, message }: DecisionError): string | undefined {
  if (code === 'decision_disabled') return undefined;
  if (upstreamStatus === 407 || (reason === 'network' && message.includes('through the proxy'))) return CHECK_PROXY;
  const isRedirect = upstreamStatus >= 300 && upstreamStatus < 400;
  return (!isRedirect && reason && BY_REASON[reason]) || CHECK_URL;
}
