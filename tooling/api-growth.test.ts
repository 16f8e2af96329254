// The reports can be updated at will. The lists in api/released cannot: they are what each release promised.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { apiNames } from './api-names';

const RELEASED = join(import.meta.dirname, 'api/released');

test.each(readdirSync(RELEASED))('every export, member, command and flag in %s is still there', (file) => {
  const lines = readFileSync(join(RELEASED, file), 'utf8').trim().split(/\r?\n/);
  const promised = new Map(lines.map((line) => [line.split(':')[0], line.split(':')[1].match(/\S+/g) ?? []]));
  const current = apiNames(new Set(promised.keys()));
  const lost = [...promised].flatMap(([owner, members]) =>
    current.has(owner)
      ? members.filter((member) => !current.get(owner).includes(member)).map((member) => `${owner}: ${member}`)
      : owner,
  );
  expect(lost).toEqual([]);
});
