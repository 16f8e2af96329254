import { DecisionError, levelLabels, type ProviderQuestion } from '@decisions/protocol';
import { formatPath, mapMembers, oncePer, type ProviderQuestions } from '@decisions/protocol/internal';
import type { AnyAnswer, Label } from './answer';
import type { LogRow } from './stored/row';

const YES_OR_NO: readonly Label[] = [true, false];
const MAX_NAMED = 20;

/** The labels that a question takes. */
export function choicesOf(question: ProviderQuestion): readonly Label[] {
  if (question.type === 'odds') return YES_OR_NO;
  return question.type === 'choice' ? Object.keys(question.options) : levelLabels(question);
}

const choicesOfEach = oncePer((questions: ProviderQuestions) => mapMembers(questions, choicesOf));

/** What a row needs, beside its answers, for any label to be checked. Absent when the answers show it all. */
export function choicesNotShown(questions: ProviderQuestions, answers: LogRow['answers']): LogRow['choices'] {
  if (!answers) return choicesOfEach(questions);
  if (Object.values(answers).every(showsChoices)) return undefined;
  const all = Object.entries(choicesOfEach(questions));
  return Object.fromEntries(all.filter(([id]) => !showsChoices(answers[id] as AnyAnswer)));
}

/** The labels that each question of a logged call takes. Only a row that 0.1.0 wrote can leave some unknown. */
export function loggedChoices({ answers = {}, choices }: LogRow): Map<string, readonly Label[] | undefined> {
  const shown = mapMembers(answers, (answer) => {
    if ('probabilities' in answer) return Object.keys(answer.probabilities ?? {});
    return showsChoices(answer) ? YES_OR_NO : undefined;
  });
  return new Map(Object.entries({ ...shown, ...choices }));
}

function showsChoices(answer: AnyAnswer): boolean {
  return answer.type === 'odds' || answer.type === 'boolean' || 'probabilities' in answer;
}

/** `where` names the label, as in `labels.team`. The message does not quote it, since it could be anything. */
export function checkLabel(label: unknown, choices: readonly Label[], where: string): asserts label is Label {
  if (choices.includes(label as Label)) return;
  const allowed = typeof choices[0] === 'boolean' ? 'true or false' : `one of ${listNames(choices.map(String))}`;
  throw new DecisionError('decision_invalid', `${where} must be ${allowed}.`);
}

export function listNames(names: readonly string[]): string {
  const more = names.length > MAX_NAMED ? [`and ${names.length - MAX_NAMED} more`] : [];
  return [...names.slice(0, MAX_NAMED).map((name) => formatPath([name])), ...more].join(', ');
}
