import { levelLabels, type OddsQuestion, type ScoreQuestion } from '@decisions/protocol';
import { readableName, readableText } from './readable-text';

const LEADING_AUXILIARY = /^(is|are|was|were|does|do|did|has|have|had|can|could|should|will|would)\s+/i;

/** The quality that a question such as "How urgent is it?" asks about. Counts and ages are not degrees of one. */
const QUALITY = /^how (?!(?:many|much|long|old|often)\b)(\p{L}+)(?: (?:is|are|was|were|does|do|did)\b|\?)/iu;
const BARE_WORDS: readonly string[] = ['none', 'very low', 'low', 'medium', 'moderate', 'high', 'very high'];
const DEGREES: readonly string[] = ['not', 'slightly', 'somewhat', 'very', 'extremely'];

/** The model judges statements, not questions. Each list holds the wordings of one claim, and may be empty. */
export interface OddsHypotheses {
  readonly yes: readonly string[];
  readonly no: readonly string[];
  readonly yesCriterion: readonly string[];
  readonly noCriterion: readonly string[];
}

export function oddsHypotheses({ instructions, criteria }: OddsQuestion): OddsHypotheses {
  // A rule after the question, such as "Answer no if…", would become part of the claim and can turn a clear yes into a no.
  const question = readableText(instructions)
    .trim()
    .replace(/^([^?]*\?)\s+\p{Lu}[^?]*$/u, '$1');
  return {
    // The bare statement is the better at spotting a topic, and the question with its answer at negation.
    yes: question ? [...sentence(question.replace(LEADING_AUXILIARY, '')), `${question} Yes.`] : [],
    no: question ? [`${question} No.`] : [],
    yesCriterion: sentence(readableText(criteria?.yes)),
    noCriterion: sentence(readableText(criteria?.no)),
  };
}

/** For each level, two wordings: as the answer to the question, and on its own. */
export function levelHypotheses(score: ScoreQuestion): string[][] {
  const question = readableText(score.instructions).trim();
  const names = levelNames(question, levelLabels(score).map(readableName));
  return score.levels.map((level, index) => {
    const name = names[index] as string;
    const meaning = typeof level === 'string' ? '' : readableText(level.description).trim();
    const alone = sentence(meaning || `This is ${name}`);
    const reply = sentence(meaning ? `${name}: ${meaning}` : name).map(capitalised);
    return question ? [[question, ...reply].join(' '), ...alone] : alone;
  });
}

/** "Low" or "3" says nothing alone, and "The site is down" implies "This is low". So they become "not urgent" and so on. */
function levelNames(question: string, labels: readonly string[]): readonly string[] {
  const quality = QUALITY.exec(question)?.[1];
  const ranks = labels.map((label) => (/^\d+$/.test(label) ? Number(label) : BARE_WORDS.indexOf(label.toLowerCase())));
  if (!quality || labels.length < 2 || ranks.includes(-1)) return labels;
  // By meaning and not by place, so that levels listed from high to low do not get each other's names.
  const ascending = ranks.toSorted((a, b) => a - b);
  const step = (DEGREES.length - 1) / (labels.length - 1);
  return ranks.map((rank) => `${DEGREES[Math.round(ascending.indexOf(rank) * step)]} ${quality}`);
}

/** The text with a full stop at its end, or nothing if it is blank. */
function sentence(text: string): string[] {
  const trimmed = text.trim();
  return trimmed ? [`${trimmed.replace(/[.?!]$/, '')}.`] : [];
}

function capitalised(text: string): string {
  return text.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
}
