import { checkLevelCount, unsupported } from '@decisions/http';
import {
  type Content,
  contentText,
  type DecisionImage,
  type Level,
  type ProviderQuestion,
  type ProviderRequest,
} from '@decisions/protocol';
import { mapMembers, oncePer } from '@decisions/protocol/internal';
import type { ImageForm, ModelTraits } from './hosts';
import { withPlainIds } from './plain-ids';

export interface Destination extends ModelTraits {
  readonly provider: string;
  readonly model: string;
}

const checked = new WeakSet<ProviderRequest['questions']>();

export function encode(request: ProviderRequest, destination: Destination): string[] {
  const { provider, model, imageForm, wrapsInput, needsPlainIds } = destination;
  const { images = [] } = request;
  if (!checked.has(request.questions)) {
    for (const [id, question] of Object.entries(request.questions)) checkQuestion(provider, id, question);
    checked.add(request.questions);
  }
  const questions = questionsJson(needsPlainIds ? withPlainIds(request.questions) : request.questions);
  const head = `{"model":${JSON.stringify(model)},${wrapsInput ? '"input":{' : ''}"state":`;
  const tail = `,"questions":${questions}}${wrapsInput ? '}' : ''}`;
  const state = JSON.stringify(request.state);
  return imageForm && images.length > 0
    ? [head, ...withImages(state, questions, images, imageForm), tail]
    : [head + state + tail];
}

/** Written by hand so that megabytes of base64, which needs no escaping, go out without being copied. */
function withImages(state: string, questions: string, images: readonly DecisionImage[], form: ImageForm): string[] {
  const each = (before: (mimeType: string, index: number) => string, after: string): string[] =>
    images.flatMap(({ data, mimeType }, index) => [(index > 0 ? ',' : '') + before(mimeType, index), data, after]);
  const listStart = state === '""' ? '[' : `[${state},`;
  switch (form) {
    case 'base64':
      return [`${state},"images":[`, ...each(() => '"', '"'), ']'];
    case 'dataUrls':
      return [`${state},"images":[`, ...each((type) => `"data:${type};base64,`, '"'), ']'];
    case 'state':
      return [listStart, ...each((type) => `{"type":"image_url","image_url":{"url":"data:${type};base64,`, '"}}'), ']'];
    case 'assets': {
      // An image takes the place of its name wherever that occurs, so the name must be in none of the caller's text.
      let stem = '<image';
      while (state.includes(stem) || questions.includes(stem)) stem += '-'.repeat(stem.length);
      const names = images.map((_, index) => `"${stem}-${index + 1}>"`);
      const start = (type: string, index: number): string =>
        `${names[index]}:{"type":"image","format":"${type.slice('image/'.length)}","data_base64":"`;
      return [`${listStart}${names.join()}],"assets":{`, ...each(start, '"}'), '}'];
    }
  }
}

function checkQuestion(provider: string, id: string, question: ProviderQuestion): void {
  if (question.type === 'score') checkLevelCount(provider, id, question);
  if (question.type !== 'odds') return;
  const { instructions, criteria } = question;
  if ([instructions, criteria?.yes, criteria?.no].some((part) => contentText(part).trim())) return;
  throw unsupported(provider, 'needs instructions or criteria', id);
}

const questionsJson = oncePer((questions: ProviderRequest['questions']) =>
  JSON.stringify(withWellFormedNames(mapMembers(questions, encodeQuestion))),
);

function encodeQuestion(question: ProviderQuestion): object {
  const { instructions } = question;
  switch (question.type) {
    case 'odds': {
      const { yes, no } = question.criteria ?? {};
      const criteria = yes === undefined && no === undefined ? undefined : { true: yes, false: no };
      return { type: 'noul', instructions, criteria };
    }
    case 'choice':
      return { type: 'choice', instructions, criteria: withWellFormedNames(question.options) };
    case 'score':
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
