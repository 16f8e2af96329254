/** The reply's text. It fails with a sentence for the user. */
export async function request(path: string, body?: FormData, signal?: AbortSignal): Promise<string> {
  const response = await fetch(path, { method: body ? 'POST' : 'GET', body, signal }).catch(() => {
    throw new Error('The server did not answer.');
  });
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}
