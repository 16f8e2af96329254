import { checkLevelCount, unsupported } from '@decisions/http';
import {
  type Content,
  contentText,
  type DecisionImage,
  type Level,
  type OddsQuestion,
  type ProviderQuestion,
  type ProviderRequest,
} from '@decisions/protocol';

export function encode(request: ProviderRequest, defaultModel: string, promptCache: boolean): string[] {
  const fields = {
    model: request.model ?? defaultModel,
    questions: Object.entries(request.questions).map(([id, question]) => encodeQuestion(id, question)),
    // Explicit mode caches only up to a breakpoint, and none is set.
    prompt_cache_options: promptCache ? undefined : { mode: 'explicit' },
  };
  const text = contentText(request.state);
  if (!request.images?.length) return [JSON.stringify({ ...fields, input: text })];

  // Written by hand so that megabytes of base64, which needs no escaping, go out without being copied.
  const textPart = text === '' ? '' : `${JSON.stringify({ type: 'input_text', text })},`;
  return [
    `${JSON.stringify(fields).slice(0, -1)},"input":[{"role":"user","content":[${textPart}`,
    ...request.images.flatMap(imageParts),
    ']}]}',
  ];
}

function imageParts({ data, mimeType }: DecisionImage, index: number): string[] {
  return [`${index === 0 ? '' : ','}{"type":"input_image","image_url":"data:${mimeType};base64,`, data, '"}'];
}

function encodeQuestion(id: string, question: ProviderQuestion): object {
  const name = id.toWellFormed();
  const instructions = question.type === 'odds' ? withCriteria(question) : contentText(question.instructions);
  // OpenAI would accept it, refuse to answer, and still count the tokens.
  if (instructions.trim() === '') throw unsupported('openai', 'needs instructions', id);
  switch (question.type) {
    case 'odds':
      return { type: 'predicate', name, instructions };
    case 'choice': {
      const choices = Object.entries(question.options).map(([label, description]) => ({
        value: label.toWellFormed(),
        description: optionalText(description),
      }));
      if (choices.length < 2) throw unsupported('openai', 'needs at least 2 options', id);
      return { type: 'choice', name, instructions, choices };
    }
    case 'score':
      checkLevelCount('openai', id, question);
      return { type: 'score', name, instructions, levels: question.levels.map(encodeLevel) };
  }
}

/** A predicate has no field for criteria, and an unknown field is a 400. */
function withCriteria({ instructions, criteria }: OddsQuestion): string {
  const yes = optionalText(criteria?.yes);
  const no = optionalText(criteria?.no);
  return [contentText(instructions), yes && `Counts as yes: ${yes}`, no && `Counts as no: ${no}`]
    .filter(Boolean)
    .join('\n\n');
}

function encodeLevel(level: Level): object {
  if (typeof level === 'string') return { label: level.toWellFormed() };
  return { label: level.label.toWellFormed(), description: optionalText(level.description) };
}

function optionalText(content: Content | null | undefined): string | undefined {
  return contentText(content) || undefined;
}
