// Fixed, simulated answers in both wire formats.
import { questionsOf, type WorkloadName } from './workload';

const SHARES = [0.8, 0.15, 0.05];
const LABELS = ['billing', 'tech', 'sales'];
const LEVELS = ['calm', 'annoyed', 'angry'];

const JEV_ANSWERS = {
  odds: { type: 'noul', noul: 0.93 },
  choice: {
    type: 'choice',
    choice: 'billing',
    confidence: 0.7,
    probabilities: { billing: 0.8, tech: 0.15, sales: 0.05 },
  },
  score: { type: 'score', score: 0.25, confidence: 0.63, legend: { ...LEVELS }, probabilities: { ...SHARES } },
};
const OPENAI_ANSWERS = {
  odds: { type: 'predicate', probability: 0.93 },
  choice: {
    ...JEV_ANSWERS.choice,
    probabilities: SHARES.map((probability, at) => ({ value: LABELS[at], probability })),
  },
  score: {
    type: 'score',
    score: 0.25,
    confidence: 0.63,
    probabilities: SHARES.map((probability, value) => ({ value, label: LEVELS[value], probability })),
  },
};

/** The body of a reply, by the last segment of the path that asks for it. */
export function repliesTo(workload: WorkloadName): Record<string, string> {
  const questions = Object.entries(questionsOf(workload));
  const usage = { input_tokens: 400, output_tokens: 0 };
  const jev = Object.fromEntries(questions.map(([id, { type }]) => [id, JEV_ANSWERS[type]]));
  const openai = questions.map(([name, { type }]) => ({ name, ...OPENAI_ANSWERS[type] }));
  return {
    systemone: JSON.stringify({ model: 'jev-simulated', answers: jev, usage }),
    decisions: JSON.stringify({ model: 'openai-simulated', answers: openai, usage }),
  };
}
