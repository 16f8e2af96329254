import type { Level, OddsQuestion, ScoreQuestion } from '@decisions/protocol';
import { readableName, readableText } from './readable-text';

const LEADING_AUXILIARY = /^(is|are|was|were|does|do|did|has|have|had|can|could|should|will|would)\s+/i;

/** The model judges statements, not questions. Each list holds the wordings of one claim, and may be empty. */
export interface OddsHypotheses {
  readonly yes: readonly string[];
  readonly no: readonly string[];
  readonly yesCriterion: readonly string[];
  readonly noCriterion: readonly string[];
}

export function oddsHypotheses({ instructions, criteria }: OddsQuestion): OddsHypotheses {
  const question = readableText(instructions).trim();
  return {
    // The bare statement is the better at spotting a topic, and the question with its answer at negation.
    yes: question ? [...sentence(question.replace(LEADING_AUXILIARY, '')), `${question} Yes.`] : [],
    no: question ? [`${question} No.`] : [],
    yesCriterion: sentence(readableText(criteria?.yes)),
    noCriterion: sentence(readableText(criteria?.no)),
  };
}

/** For each level, two wordings: as the answer to the question, and on its own. */
export function levelHypotheses({ instructions, levels }: ScoreQuestion): string[][] {
  const question = readableText(instructions).trim();
  return levels.map((level: Level) => {
    const { label, description } = typeof level === 'string' ? { label: level, description: undefined } : level;
    const name = readableName(label);
    const meaning = readableText(description).trim();
    const alone = sentence(meaning || `This is ${name}`);
    const reply = sentence(meaning ? `${name}: ${meaning}` : name).map(capitalised);
    return question ? [[question, ...reply].join(' '), ...alone] : alone;
  });
}

/** The text with a full stop at its end, or nothing if it is blank. */
function sentence(text: string): string[] {
  const trimmed = text.trim();
  return trimmed ? [`${trimmed.replace(/[.?!]$/, '')}.`] : [];
}

function capitalised(text: string): string {
  return text.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
}
