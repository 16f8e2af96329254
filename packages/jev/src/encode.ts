import { checkLevelCount, unsupported } from '@decisions/http';
import {
  type Content,
  contentText,
  type Level,
  type ProviderQuestion,
  type ProviderRequest,
} from '@decisions/protocol';
import { mapMembers, oncePer } from '@decisions/protocol/internal';

export function encode(request: ProviderRequest, defaultModel: string): string[] {
  if (request.images?.length) throw unsupported('jev', 'it is sent text only, and the request has images');
  if (request.region) throw unsupported('jev', `it has no endpoint in the region ${request.region}`);
  const [model, state] = [JSON.stringify(request.model ?? defaultModel), JSON.stringify(request.state)];
  return [`{"model":${model},"state":${state},"questions":${questionsJson(request.questions)}}`];
}

const questionsJson = oncePer((questions: ProviderRequest['questions']) =>
  JSON.stringify(withWellFormedNames(mapMembers(questions, encodeQuestion))),
);

function encodeQuestion(question: ProviderQuestion, id: string): object {
  const { instructions } = question;
  switch (question.type) {
    case 'odds': {
      const { yes, no } = question.criteria ?? {};
      if (![instructions, yes, no].some((part) => contentText(part).trim())) {
        throw unsupported('jev', 'needs instructions or criteria', id);
      }
      const criteria = yes === undefined && no === undefined ? undefined : { true: yes, false: no };
      return { type: 'noul', instructions, criteria };
    }
    case 'choice':
      return { type: 'choice', instructions, criteria: withWellFormedNames(question.options) };
    case 'score':
      checkLevelCount('jev', id, question);
      return { type: 'score', instructions, criteria: question.levels.map(encodeLevel) };
  }
}

/** A level on the wire is one piece of content, with no field for a label. */
function encodeLevel(level: Level): Content {
  if (typeof level === 'string') return level.toWellFormed();
  const label = level.label.toWellFormed();
  if (!level.description) return label;
  return typeof level.description === 'string'
    ? `${label}: ${level.description}`
    : { label, description: level.description };
}

function withWellFormedNames(members: object): object {
  return Object.fromEntries(Object.entries(members).map(([name, member]) => [name.toWellFormed(), member]));
}
