// A provider of your own: a word list that says yes or no, with no probability to offer.
import { contentText, type DecisionProvider } from '@decisions/protocol';
import { createDecisions } from '@decisions/sdk';
import { checkProvider } from '@decisions/sdk/testing';

const wordList: DecisionProvider<'word-list', true> = {
  id: 'word-list',
  models: ['word-list-1'],
  price: { actions: 0 },
  abilities: { questions: ['odds'], booleanAnswers: true },
  async decide({ state, questions }, { signal }) {
    signal?.throwIfAborted();
    const text = contentText(state).toLowerCase();
    const answers = Object.entries(questions).map(([id, question]) => {
      const words = question.type === 'odds' ? contentText(question.criteria?.yes).toLowerCase().split(/,\s*/) : [];
      const value = words.some((word) => word !== '' && text.includes(word));
      return [id, { value: { type: 'boolean', value } }] as const;
    });
    return { model: 'word-list-1', answers: Object.fromEntries(answers) };
  },
};

console.log(`It passes ${(await checkProvider(wordList)).length} conformance checks.`);

const client = createDecisions({ providers: [wordList] });
const question = client.odds('Does it threaten legal action?', { yes: 'lawyer, court, lawsuit' });
console.log(await client.ask('My lawyer will be in touch.', question));
