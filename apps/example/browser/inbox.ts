// Runs in the page. It only fetches fragments, which the server has escaped, and puts them in place.

const POLL_MS = 1500;

const element = <Kind extends HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;
const threshold: HTMLInputElement = element('threshold');
const ticketForm: HTMLFormElement = element('new-ticket');
const conditions: HTMLFormElement = element('conditions');
const status: HTMLElement = element('status');

const newest: Map<string, symbol> = new Map();
const shown: Map<string, string> = new Map();

async function request(path: string, form?: HTMLFormElement): Promise<string> {
  const response = await fetch(path, form && { method: 'POST', body: new FormData(form) });
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}

function showFailure({ message }: Error): void {
  status.textContent = `That failed: ${message}`;
}

/** Replies can overtake each other, so only the newest request for an element counts. */
async function fill(id: string, path: string, form?: HTMLFormElement): Promise<void> {
  const turn = Symbol();
  newest.set(id, turn);
  const fragment = await request(path, form).catch(showFailure);
  if (fragment === undefined || newest.get(id) !== turn || shown.get(id) === fragment) return;
  shown.set(id, fragment);
  element(id).innerHTML = fragment;
}

const ticketsPath = (): string => `/tickets?threshold=${threshold.value}`;
const refresh = (): Promise<unknown> => Promise.all([fill('lanes', ticketsPath()), fill('activity', '/activity')]);
const showRoute = (): Promise<void> => fill('route', '/route', conditions);

threshold.addEventListener('input', () => {
  element('shown').textContent = `${Math.round(threshold.valueAsNumber * 100)}%`;
  void fill('lanes', ticketsPath());
});

ticketForm.addEventListener('submit', async (event) => {
  event.preventDefault();
  // A second press would pay for the ticket twice.
  if (ticketForm.ariaBusy) return;
  ticketForm.ariaBusy = 'true';
  status.textContent = 'Asking…';
  try {
    status.textContent = await request(ticketsPath(), ticketForm);
    ticketForm.reset();
  } catch (error) {
    showFailure(error as Error);
  }
  ticketForm.ariaBusy = null;
  await refresh();
});

conditions.addEventListener('change', showRoute);
setInterval(refresh, POLL_MS);
await showRoute();

export {};
