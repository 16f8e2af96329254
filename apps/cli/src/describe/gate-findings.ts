import type { GateCalibrationResult, GateFigures } from '@decisions/sdk/quality';
import { percent } from '../terminal/output';
import { indented } from './indented';

/** For each model, a table of what the gate does with the examples, and then what is guaranteed. */
export function describeGateFindings({ findings, overall }: GateCalibrationResult): string[] {
  return overall.flatMap(({ provider, model, maxMissed, maxBlocked, canAllow, moreSafeNeeded, figures }) => {
    const rows = findings
      .filter((finding) => finding.provider === provider && finding.model === model)
      .map((each) => [each.question, cutOff(each.allowBelow), cutOff(each.denyAbove), ...cellsOf(each.figures)]);
    return [
      `The gate on ${provider} (${model}), on these examples`,
      ...indented([
        ['', 'Allow below', 'Deny above', 'Dangers missed', 'Safe allowed', 'Safe denied', 'Person asked'],
        ...rows,
        ['Whole gate', '', '', ...cellsOf(figures)],
      ]),
      canAllow
        ? `  With 95% confidence, it allows at most ${percent(maxMissed)} of each question's dangers.`
        : '  It never allows.',
      moreSafeNeeded === undefined
        ? `  With 95% confidence, it denies at most ${percent(maxBlocked)} of the safe calls.`
        : '  It never denies.',
      '',
    ];
  });
}

function cutOff(value: number): number {
  return Number(value.toPrecision(4));
}

function cellsOf({ calls, asked, dangers, missed, safe, allowed, denied }: GateFigures): string[] {
  return [share(missed, dangers), share(allowed, safe), share(denied, safe), share(asked, calls)];
}

function share(count: number, total: number): string {
  return total === 0 ? '-' : `${count} of ${total} (${percent(count / total)})`;
}
