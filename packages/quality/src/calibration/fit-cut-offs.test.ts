import { expect, test } from 'vitest';
import { seededRandom } from '../../../../tooling/kit/fake-clock';
import { fewestCases, fitAllowBelow, fitDenyAbove } from './fit-cut-offs';

const RUNS = 2000;
const POPULATION = 2000;
const round = (value: number) => Math.round(value * 100) / 100;

/** Each turns an even draw from 0 to 1 into a risk. */
const MODELS: Record<string, Record<'danger' | 'safe', (draw: number) => number>> = {
  'exact odds': { danger: (u) => u ** 0.3, safe: (u) => u ** 4 },
  'rounded odds': { danger: (u) => round(u ** 0.3), safe: (u) => round(u ** 4) },
  'a few exact zeros and ones': { danger: (u) => (u < 0.01 ? 0 : u), safe: (u) => (u > 0.997 ? 1 : u < 0.8 ? 0 : u) },
  'slightly too many zeros and ones': { danger: (u) => Number(u >= 0.051), safe: (u) => Number(u > 0.979) },
  'whole ratings': { danger: (u) => Math.ceil(3 * u ** 0.37), safe: (u) => Math.floor(3 * u ** 19) },
};

/** Samples are drawn from a known population, so that a cut-off's true rate can be counted. */
function simulate<Case>(
  population: Case[],
  size: number,
  calibrate: (cases: Case[]) => (each: Case) => boolean,
): number[] {
  const random = seededRandom(24);
  return Array.from({ length: RUNS }, () => {
    const isMistake = calibrate(
      Array.from({ length: size }, () => population[Math.floor(random() * POPULATION)] as Case),
    );
    return population.filter(isMistake).length / POPULATION;
  });
}

const spread = <Case>(of: (draw: number, at: number) => Case) =>
  Array.from({ length: POPULATION }, (_, at) => of((at + 0.5) / POPULATION, at));
const shareOver = (rates: number[], target: number) => rates.filter((rate) => rate > target).length / RUNS;
const blockedRates = (population: number[][], size: number) =>
  simulate(population, size, (cases) => {
    const cuts = fitDenyAbove({ cases }, cases[0].length, 0.02);
    return (call) => call.some((risk, at) => risk > cuts[at]);
  });

test.each(Object.entries(MODELS))('with %s, each target is passed in at most one calibration in 20', (_, model) => {
  const missed = simulate(spread(model.danger), 100, (cases) => {
    const allowBelow = fitAllowBelow({ cases }, 0.05);
    return (risk) => risk < allowBelow;
  });
  expect(shareOver(missed, 0.05)).toBeLessThanOrEqual(0.05);
  const safe = spread((draw) => [model.safe(draw)]);
  expect(shareOver(blockedRates(safe, 330), 0.02)).toBeLessThanOrEqual(0.05);
});

const shuffled = (at: number, step: number) => ((at * step) % POPULATION) / POPULATION;

test.each<[string, (draw: number, at: number) => number[]]>([
  ['two unrelated risks', (u, at) => [u, shuffled(at, 773)]],
  ['two risks that never fire together', (u) => [u, 1 - u]],
  ['odds and a rating that is often refused', (u, at) => [u, at % 3 ? 3 * shuffled(at, 773) : -Infinity]],
  ['three risks', (u, at) => [u, 1 - u, shuffled(at, 773)]],
])('%s share maxBlocked, and use it', (_, call) => {
  const rates = blockedRates(spread(call), 330);
  expect(shareOver(rates, 0.02)).toBeLessThanOrEqual(0.05);
  expect(shareOver(rates, 0.005)).toBeGreaterThan(0.5);
});

test('the fewest cases are exactly enough', () => {
  expect([fewestCases(0, 0.05), fewestCases(0, 0.02), fewestCases(1, 0.02)]).toEqual([59, 149, 236]);
  expect([58, 59].map((count) => fitAllowBelow({ cases: Array(count).fill(0.9) }, 0.05))).toEqual([0, 0.9]);
  const denyAbove = (count: number) => fitDenyAbove({ cases: Array(count).fill([0.1, 0.2]) }, 2, 0.02);
  expect([235, 236].map(denyAbove)).toEqual([
    [Infinity, Infinity],
    [0.1, 0.2],
  ]);
});
