// The figures and the verdict in words, for the terminal and the report alike.

import { counted, LAPSE_CAUSES, type ThresholdInForce } from '@decisions/sdk/internal';
import type { Comparison, QuestionEvaluation } from '@decisions/sdk/quality';
import { labelText } from '../describe/label-text';
import { thresholdValue } from '../describe/threshold';
import { percent } from '../terminal/output';

export interface Figure {
  readonly name: string;
  readonly value: string;
  /** The counts behind the value, or where it came from. */
  readonly detail?: string;
  /** For a reader who is no statistician. */
  readonly meaning: string;
}

export function figuresOf(metrics: QuestionEvaluation): Figure[] {
  const { n, repeats, correct, refusals, failures, kept, thresholds, taught } = metrics;
  const labelled = n + refusals + failures;
  const ofAll = n < labelled ? ` answered, but right on ${percent(correct / labelled)} of all ${labelled} rows` : '';
  const once = repeats > 0 ? ', counting repeats once' : '';
  const figures = [
    {
      name: 'Accuracy',
      value: share(metrics.accuracy),
      detail: `${correct} of ${n}${ofAll}${taught > 0 ? `, without ${counted(taught, 'taught row')}` : ''}; 95% interval ${metrics.interval.map(percent).join(' to ')}${once}`,
      meaning: 'How often an answer matched its label. On more rows like these, expect a figure within the interval.',
    },
    {
      name: 'Threshold',
      value: thresholds.map((each) => (each.from === 'none' ? 'none' : thresholdValue(each))).join(', ') || '-',
      detail: thresholds
        .map(
          (each) =>
            `${thresholds.length > 1 ? `for ${counted(each.answers, 'answer')}, ` : ''}${thresholdOrigin(each)}`,
        )
        .join('; '),
      meaning: 'An answer with less confidence than this is marked uncertain. Only a calibrated one limits the error.',
    },
    {
      name: 'Kept at the current threshold',
      value: share(metrics.coverage),
      detail: `${kept} of ${n}`,
      meaning: 'The answers that are not uncertain, which a program would act on without a person.',
    },
    {
      name: 'Wrong among kept',
      value: share(metrics.errorAmongKept),
      detail: `${metrics.wrongAmongKept} of ${kept}; at most ${percent(metrics.errorBound)} with 95% confidence${once}`,
      meaning: 'The mistakes that nobody would catch. The bound holds if the threshold was not chosen on these rows.',
    },
    {
      name: 'Brier',
      value: metrics.brier?.toFixed(4) ?? '-',
      meaning: 'How far the probabilities were from the labels: 0 is always sure and right, 2 always sure and wrong.',
    },
    {
      name: 'ECE',
      value: metrics.ece?.toFixed(4) ?? '-',
      meaning:
        'Expected calibration error: the mean gap between how sure the model was and how often right. 0 is best.',
    },
    {
      name: 'Refusals and failures',
      value: `${refusals} and ${failures}`,
      meaning: 'Rows that the model declined, and calls that ended in an error. The other figures leave them out.',
    },
  ];
  if (labelled > 0 || taught === 0) return figures;
  return figures.map(({ name, meaning }) => ({ name, value: '-', detail: 'every row is taught', meaning }));
}

export const LABEL_HEADINGS: readonly string[] = ['Label', 'Recall', 'Precision'];

export function labelRowsOf({ labels }: QuestionEvaluation): [label: string, recall: string, precision: string][] {
  return labels.map(({ label, n, answered, correct, recall, precision }) => [
    labelText(label),
    `${share(recall)} (${correct} of ${n})`,
    `${share(precision)} (${correct} of ${answered})`,
  ]);
}

/** What repeated states do to one question's figures. */
export function repeatWarnings(id: string, { n, repeats, disputed }: QuestionEvaluation): string[] {
  return [
    repeats > 0 &&
      `${counted(repeats, 'row repeats', 'rows repeat')} an earlier state, as the model reads it, so the interval and the bound of ${id} rest on ${counted(n - repeats, 'state')}, not ${n}.`,
    disputed > 0 &&
      `${counted(disputed, 'state has', 'states have')} labels of ${id} that disagree, which widens the interval and the bound. Give each state one label.`,
  ].filter((warning) => typeof warning === 'string');
}

function share(value: number | null): string {
  return value === null ? '-' : percent(value);
}

function thresholdOrigin({ from, threshold, maxError = 0, lapsed }: ThresholdInForce): string {
  if (from === 'none') return 'so every answer is kept: only calibrated odds can be marked uncertain';
  const effect = threshold === null ? 'so no answer is kept, ' : '';
  const target = `an error under ${percent(maxError)}`;
  if (lapsed)
    return `${effect}with no guarantee. CALIBRATION LAPSED: ${LAPSE_CAUSES[lapsed]}. Its target was ${target}`;
  return effect + (from === 'calibration' ? `calibrated for ${target}` : `from ${from} (not calibrated)`);
}

type Tested = Omit<Comparison, 'changed'> & { readonly changed: readonly unknown[] };

/** Who wins, in pieces, since the report's names are markup. */
export function winnerOf<Name>({ better, pairs, taught }: Tested, first: Name, second: Name): (Name | string)[] {
  if (pairs === 0 && taught > 0) return ['Every row that both answered taught ', first, ' or ', second, '.'];
  if (pairs === 0) return ['No row was answered by both ', first, ' and ', second, '.'];
  if (!better) return ['No clear winner between ', first, ' and ', second, '.'];
  const [winner, loser] = better === 'first' ? [first, second] : [second, first];
  return [winner, ' is better than ', loser, '.'];
}

/** Why, in the same form. */
export function evidenceOf<Name>(comparison: Tested, second: Name): (Name | string)[] {
  const { pairs, repeats, changed, fixed, broken, pValue, better, taught } = comparison;
  if (pairs === 0 && taught > 0) return ['Compare them on other rows.'];
  const reading = better ? 'more than chance would explain' : 'within chance';
  return [
    taught > 0 ? `Left out ${counted(taught, 'row')} that taught either side. ` : '',
    `Of ${counted(pairs, 'row')} that both answered, ${changed.length} changed${repeats > 0 ? '. Counting repeats once, ' : ': '}`,
    second,
    ` fixed ${fixed} and broke ${broken}. The difference is ${reading} (p = ${pValue.toPrecision(2)}, McNemar's exact test).`,
  ];
}
