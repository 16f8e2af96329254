import { Decisions } from '@decisions/sdk';
import { wordingOf } from '@decisions/sdk/internal';
import { expect, test } from 'vitest';
import { desk, triage } from '../../../../../tooling/kit/console';
import { confirmation } from './versions';

const { team } = triage.questions;
const measured = { question: 'team', wording: wordingOf(team), provider: 'namer', model: 'namer-1' };
const calibration = [{ ...measured, threshold: 0.8, maxError: 0.05, labels: 200 }];
const stored = (version, fields) => ({ name: 'triage', version, definition: { ...triage, ...fields } });
const page = (wanted, live = {}) => String(confirmation(stored(2, wanted), stored(1, live)));
const text = (markup) =>
  markup
    .replace(/<\/?(ins|del)>/g, '')
    .replace(/<[^>]*>/g, ' ')
    .replace(/\s+/g, ' ');
const warnings = (...sides) => (page(...sides).match(/(?<=notice alarm">).*?<\/div>/gs) ?? []).map(text);
const asking = (instructions, options = team.options) => ({
  questions: { team: Decisions.choice(instructions, options) },
});

test('only what changes is above the button, as text, and no digest is shown', () => {
  const changed = asking('Who <b>now</b>?', { tech: 'Faults', billing: 'Charges', quotes: 'Quotes' });
  const markup = page({ ...changed, provider: 'other', calibration }, { calibration });
  expect(text(markup.split('<button')[0]).split('Version 2').at(-1).trim()).toBe(
    [
      'questions › team › instructions Which team? Who &lt;b&gt;now&lt;/b&gt;?',
      'questions › team › options › sales Quotes Absent',
      'questions › team › options › quotes Absent Quotes',
      'questions › team › options › (order) billing, tech tech, billing',
      'provider Absent other',
    ].join(' '),
  );
  expect(markup).not.toContain(measured.wording);
  expect(page({ calibration: [{ ...calibration[0], threshold: 0.9 }] }, { calibration })).toMatch(
    /threshold <del>0\.8<.*threshold <ins>0\.9<.*<button/s,
  );
});

test('callers are said to break exactly when the router then refuses them', async (context) => {
  const { client, deploy } = await desk(context);
  for (const [fields, breaks] of [
    [asking('Who?'), false],
    [{ questions: { team, spam: Decisions.odds('Spam?') } }, false],
    [asking('Which team?', { billing: 'Charges', tech: 'Faults', quotes: 'Quotes' }), true],
    [{ questions: { group: team } }, true],
    [{ questions: { team: Decisions.odds('Tech?') } }, true],
  ]) {
    await deploy({ ...triage, ...fields });
    const error = await client.run(triage, 'tech', { stored: true }).catch((thrown) => thrown);
    expect([error.code === 'decision_invalid', page(fields).includes('will break')]).toEqual([breaks, breaks]);
  }
});

test('each calibration that is dropped or will lapse is warned of, and none that holds', async (context) => {
  const { client, deploy } = await desk(context);
  await deploy({ ...triage, calibration });
  const real = await client.definitions.get('triage');
  expect((await client.run('triage', 'tech')).answers.team.calibrated).toBe(true);
  expect(String(confirmation(real, undefined))).not.toContain('alarm');

  const reworded = asking('Who?');
  const again = [{ ...calibration[0], wording: wordingOf(reworded.questions.team) }];
  const levelCalibration = [{ ...measured, cutPoints: [0.4], taughtBy: '' }];
  const gateCalibration = [{ ...measured, allowBelow: 0.1, denyAbove: 0.9 }];
  const on = (source, entries) => entries.map((entry) => ({ ...entry, source, shapes: ['{text}'] }));
  for (const [wanted, expected] of [
    [{ calibration, provider: 'namer', model: 'namer-1' }],
    [{ ...reworded, calibration: again }],
    [{}, 'this one is not'],
    [{ ...reworded, calibration }, 'differently'],
    [{ calibration, provider: 'other' }, 'provider'],
    [{ calibration, model: 'namer-2' }, 'another model'],
    [{ calibration, region: 'eu' }, 'another model'],
    [{ calibration, levelCalibration }, 'cut points'],
    [{ calibration, levelCalibration: on('old', levelCalibration) }, 'cut points'],
    [{ calibration: on('new', calibration), levelCalibration: on('new', levelCalibration) }, 'cut points'],
    [{ calibration: on('new', calibration), levelCalibration: on('old', levelCalibration) }],
    [{ ...reworded, calibration: again, gateCalibration }, 'gate calibration of team will lapse'],
  ])
    expect(warnings(wanted, { calibration })).toEqual(expected ? [expect.stringContaining(expected)] : []);
  // Going back to the wording that was measured makes it hold again.
  expect(warnings({ calibration }, { ...reworded, calibration })).toEqual([]);
});

test('the live version has no button', () => {
  const markup = String(confirmation(stored(2), stored(2)));
  expect(text(markup)).toContain('Version 2 of triage is already live');
  expect(markup).not.toContain('<button');
});

test('the changed words of an instruction or a level are marked', () => {
  const rating = (when, top) => ({ questions: { mood: Decisions.score(`Is it ${when} rude?`, ['calm', top]) } });
  expect(page(rating('never', 'very cross'), rating('ever', 'cross')).match(/<(ins|del)>[^<]*/g)).toEqual([
    '<del>ever',
    '<ins>never',
    '<ins>very ',
  ]);
});

test('a version that breaks a gate is warned of', () => {
  const gate = (...ids) => ({
    questions: Object.fromEntries(ids.map((id) => [id, Decisions.odds('Harmful?')])),
    cutOffs: Object.fromEntries(ids.map((id) => [id, { allowBelow: 0.1, denyAbove: 0.8 }])),
  });
  const plain = { questions: gate('a').questions };
  expect(warnings(plain, gate('a'))).toEqual([expect.stringMatching(/will break.*no cutOffs/)]);
  expect(warnings(gate('a', 'b'), gate('a'))).toEqual([expect.stringMatching(/own cut-offs will break/)]);
  expect([warnings(gate('a'), plain), warnings(gate('a'), gate('a'))]).toEqual([[], []]);
});
