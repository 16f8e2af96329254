/** Bounds silence, not the whole download, so that a slow line still gets there. */
const DEFAULT_STALL_MS = 5000;
const LONGEST_TIMER_MS: number = 2 ** 31 - 1;

export interface HubSettings {
  /** With no slash at its end. */
  readonly address: string;
  readonly token: string | undefined;
  readonly stallMs: number;
}

/** Reads the variables that the hub's own clients read. Throws if they forbid a download, or cannot be used. */
export function readHubSettings(env: NodeJS.ProcessEnv = process.env): HubSettings {
  const offline = ['HF_HUB_OFFLINE', 'TRANSFORMERS_OFFLINE'].find((name) => /^(1|on|yes|true)$/i.test(env[name] ?? ''));
  if (offline) throw new Error(`it is not in the cache, and ${offline} is set`);

  const address = env.HF_ENDPOINT?.trim() || 'https://huggingface.co';
  const url = URL.canParse(address) ? new URL(address) : undefined;
  // `fetch` refuses credentials in a URL, and odd characters in a header, with errors that quote them.
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new Error('HF_ENDPOINT must be an http or https URL with no user or password');
  }
  const token = env.HF_TOKEN?.trim() || undefined;
  if (token && /[^!-~]/.test(token)) throw new Error('HF_TOKEN must be printable ASCII with no spaces');

  const timeout = env.HF_HUB_DOWNLOAD_TIMEOUT?.trim();
  const stallMs = timeout ? Math.ceil(Number(timeout) * 1000) : DEFAULT_STALL_MS;
  if (!(stallMs > 0)) throw new Error('HF_HUB_DOWNLOAD_TIMEOUT must be a number of seconds above 0');

  return { address: address.replace(/\/+$/, ''), token, stallMs: Math.min(stallMs, LONGEST_TIMER_MS) };
}
