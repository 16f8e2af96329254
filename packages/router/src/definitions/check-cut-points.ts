import { formatPath, type ProviderQuestions } from '@decisions/protocol/internal';
import { wordingOfEach } from '../model/digest';
import { invalid } from '../model/faults';
import type { LevelCalibration } from '../model/stored/calibration';

/** Every level must have scores of its own. An entry for another wording never applies, so it need not fit. */
export function checkCutPoints(entries: readonly LevelCalibration[], questions: ProviderQuestions): void {
  for (const [index, { question: id, wording, cutPoints }] of entries.entries()) {
    const question = questions[id];
    if (!question || wordingOfEach(questions)[id] !== wording) continue;
    const last = question.type === 'score' ? question.levels.length - 1 : undefined;
    const rises = cutPoints.every((point, at) => point > (cutPoints[at - 1] ?? 0) && point <= cutPoints.length);
    if (cutPoints.length === last && rises) continue;
    const problem = last
      ? `must be ${last} rising numbers, above 0 and up to ${last}`
      : 'can only be those of a rating';
    const path = formatPath(['decision', 'levelCalibration', index, 'cutPoints']);
    throw invalid(`${path} ${problem}. Remove the entry, and fit the levels again.`);
  }
}
