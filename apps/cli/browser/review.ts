// The Review screen's keys and search box. All else in the console is links and forms, which need no script.
const search: HTMLInputElement | null = document.querySelector('#search');
const options: HTMLButtonElement[] = [...document.querySelectorAll<HTMLButtonElement>('.options button')];
let isSent = false;

// A second press before the next call is shown would be meant for this one.
addEventListener('submit', (event) => {
  if (isSent) event.preventDefault();
  isSent = true;
});
addEventListener('pageshow', () => {
  isSent = false;
});

// The next call can appear between the two halves of a double click.
addEventListener('click', (event) => {
  if (event.detail > 1) event.preventDefault();
});

addEventListener('keydown', (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.target instanceof HTMLSelectElement || (event.shiftKey && event.key.startsWith('Arrow'))) return;
  // Letters are meant for the box even if it has lost the focus, and not for Skip or Undo.
  if (search && /^\S$/u.test(event.key)) return search.focus();
  const target = buttonFor(event);
  if (target) {
    event.preventDefault();
    // A held key would label calls that nobody has read.
    if (!event.repeat) target.click();
  } else if (search && (event.key === 'ArrowDown' || event.key === 'ArrowUp')) {
    event.preventDefault();
    const shown = options.filter(({ hidden }) => !hidden);
    choose(shown[shown.findIndex(isChosen) + (event.key === 'ArrowDown' ? 1 : -1)] ?? shown.find(isChosen));
  }
});

search?.addEventListener('input', () => {
  const wanted = fold(search.value);
  const nameOf = (option: Element): string => fold(option.querySelector('bdi')?.textContent ?? '');
  for (const option of options) option.hidden = !wanted.split(' ').every((word) => nameOf(option).includes(word));
  const shown = options.filter(({ hidden }) => !hidden);
  choose(wanted ? (shown.find((option) => nameOf(option) === wanted) ?? shown[0]) : undefined);
});

function buttonFor({ key, code, target }: KeyboardEvent): HTMLButtonElement | undefined {
  if (search && target === search) {
    if (key === 'Enter') return options.find(isChosen);
    if (search.value !== '' || !key.startsWith('Arrow')) return undefined;
  }
  // The key's place stands in where the layout puts no digit or Latin letter on it.
  const name = /^[a-z\d]$/i.test(key) ? key : code.replace(/^(Key|Digit)/, '');
  return document.querySelector<HTMLButtonElement>(`[aria-keyshortcuts~="${CSS.escape(name)}" i]`) ?? undefined;
}

function isChosen(option: Element): boolean {
  return option.classList.contains('chosen');
}

/** Marks the option that Enter gives. */
function choose(chosen: HTMLButtonElement | undefined): void {
  for (const option of options) option.classList.toggle('chosen', option === chosen);
  chosen?.scrollIntoView({ block: 'nearest' });
}

function fold(text: string): string {
  return text
    .toLowerCase()
    .replace(/[\s_-]+/g, ' ')
    .trim();
}

export {};
