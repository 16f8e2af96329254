import { expect, test } from 'vitest';
import { questionSection } from './question';
import { shadowSection } from './shadow';

const group = (provider, calls, threshold) => ({
  ...{
    question: 'spam',
    version: 1,
    provider,
    model: 'one',
    live: true,
    calls,
    coverage: 1,
    refused: 0,
    threshold: { threshold },
  },
  ...{ audited: 0, unlabelled: 0, accuracy: null, errorBound: null, confusions: [] },
  ...{ standing: 'current', recentShare: calls / 100, labels: [] },
  history: { unit: 'day', spans: [{ day: '2026-01-01', coverage: 1, errorBound: null }] },
});
const report = (...groups) => ({ name: 'mail', period: {}, alarms: [], gate: null, groups });

test('the busiest provider leads, with its threshold unrounded', () => {
  const page = String(questionSection(report(group('fallback', 10, 0.7), group('usual', 90, 0.999)), 'spam'));
  expect(page).toMatch(/by usual.*>0\.999<.*by fallback.*>0\.70</s);
  expect(page).not.toContain('yes-or-no');
});

test('two groups of one day each are drawn with no warning sign', () => {
  expect(String(questionSection(report(group('one', 1, 0.7), group('two', 1, 0.7)), 'spam'))).not.toContain('⚠');
});

test('a shadow that labels cannot score says so, and not that it is too early', () => {
  const counts = { agreement: 1, compared: 9, refused: 0, audited: 0, onlyLiveRight: 0, onlyShadowRight: 0 };
  const questions = [{ question: 'spam', scorable: false, better: null, differences: [], ...counts }];
  const page = String(
    shadowSection(report(), { version: 2, liveVersion: 1, share: 1, recent: { calls: 9 }, questions }),
  );
  expect(page).toMatch(/labels cannot score it, since version 2 has answers that version 1 lacks/s);
});
