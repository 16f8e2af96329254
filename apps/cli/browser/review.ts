// The Review screen's keys and search box. All else in the console is links and forms.
const search: HTMLInputElement | null = document.querySelector('#search');
const options: HTMLButtonElement[] = [...document.querySelectorAll<HTMLButtonElement>('.options button')];
const PLAIN_LETTERS: readonly string[] = [...'abcdefghijklmnopqrstuvwxyz', 'ae', 'oe', 'ss'];
const collator: Intl.Collator = new Intl.Collator('en', { sensitivity: 'base' });
let isSent = false;

// A second press before the next call is shown would be meant for this one.
addEventListener('submit', (event) => {
  if (isSent) event.preventDefault();
  isSent = true;
});
addEventListener('pageshow', () => {
  isSent = false;
});
// A tab that is closed lets other reviewers have its call at once.
addEventListener('pagehide', () => {
  const left = document.querySelector('form')?.dataset.seenAt;
  if (left && !isSent) navigator.sendBeacon(location.href, new URLSearchParams({ left }));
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
  if (event.target === search && event.key === 'Escape') return document.querySelector<HTMLElement>('.sample')?.focus();
  const target = buttonFor(event);
  if (target) {
    event.preventDefault();
    // A held key would label calls that nobody has read.
    if (!event.repeat) target.click();
  } else if (search && (event.key === 'ArrowDown' || event.key === 'ArrowUp')) {
    event.preventDefault();
    const shown = [...document.querySelectorAll<HTMLButtonElement>('.options button:not([hidden])')];
    choose(shown[shown.findIndex(isChosen) + (event.key === 'ArrowDown' ? 1 : -1)] ?? shown.find(isChosen));
  }
});

search?.addEventListener('input', () => {
  const wanted = fold(search.value);
  const ranked = options.map((option) => ({ option, rank: rankOf(option, wanted) })).sort((a, b) => b.rank - a.rank);
  for (const { option, rank } of ranked) {
    option.hidden = rank === 0;
    option.parentElement?.append(option);
  }
  choose(wanted ? ranked.find(({ rank }) => rank > 0)?.option : undefined);
});

/** Higher for a better match, and 0 for none. */
function rankOf(option: Element, wanted: string): number {
  if (!wanted) return 1;
  const written = option.querySelector('bdi')?.textContent ?? '';
  const name = fold(written);
  const whole = `${name} ${fold(option.querySelector('small')?.textContent ?? '')}`;
  const words = wanted.split(' ');
  const worstFirst = [
    words.every((word) => whole.includes(word)),
    words.every((word) => name.includes(word)),
    words.every((word) => ` ${name}`.includes(` ${word}`)),
    name.startsWith(wanted),
    name === wanted,
    // Two names may differ only by an accent.
    written.normalize() === search?.value.normalize(),
  ];
  return worstFirst.lastIndexOf(true) + 1;
}

function buttonFor({ key, code, target }: KeyboardEvent): HTMLButtonElement | undefined {
  if (target === search) return key === 'Enter' ? options.find(isChosen) : undefined;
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
    .normalize('NFKD')
    .toLowerCase()
    .replace(/(?=\p{Diacritic})\p{Mn}/gu, '')
    .replace(
      /(?![a-z])\p{sc=Latin}/gu,
      (letter) => PLAIN_LETTERS.find((plain) => collator.compare(plain, letter) === 0) ?? letter,
    )
    .replace(/[\s_-]+/g, ' ')
    .trim();
}

export {};
