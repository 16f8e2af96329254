import { contentText } from '../contract/content';
import type { ProviderAbilities, ProviderLimits } from '../contract/provider';
import type { DecisionImage, ProviderRequest } from '../contract/request';
import { estimateTokens } from '../plumbing/estimate-tokens';
import { imageSize } from '../plumbing/image-size';
import { oncePer } from '../plumbing/once-per';

const TILE_PIXELS = 32;

const outlineOf = oncePer((questions: ProviderRequest['questions']) =>
  Object.entries(questions).map(([id, question]) => ({
    id,
    type: question.type,
    options: question.type === 'choice' ? Object.keys(question.options).length : 0,
  })),
);

/** Why a provider cannot take a parsed request, in words that follow its name. Absent if it can. */
export function inputObstacle(abilities: ProviderAbilities, request: ProviderRequest): string | undefined {
  const { state, images, questions } = request;
  const { maxQuestions, maxOptions, maxStateTokens } = abilities;
  if (images?.length && !abilities.images) return 'takes no images';
  const entries = outlineOf(questions);
  for (const { id, type, options } of entries) {
    if (!abilities.questions.includes(type)) return `does not answer ${type} questions, such as ${id}`;
    if (maxOptions && options > maxOptions) return `takes at most ${maxOptions} options, and ${id} has ${options}`;
  }
  const tokens = maxStateTokens ? estimateTokens(contentText(state)) : 0;
  return (
    excess(entries.length, maxQuestions, 'questions', 'the call has') ??
    excess(tokens, maxStateTokens, 'tokens of state and would cut the rest', 'the state may have') ??
    (images?.length ? imageObstacle(abilities, images) : undefined)
  );
}

function imageObstacle(limits: ProviderLimits, images: readonly DecisionImage[]): string | undefined {
  const { imageTypes, maxImagePixels, maxImageSide, maxImageTiles } = limits;
  for (const [index, { data, mimeType }] of images.entries()) {
    if (imageTypes && !imageTypes.includes(mimeType))
      return `takes only ${imageTypes.join(', ')}, and images[${index}] is ${mimeType}`;
    const [width, height] = (maxImagePixels || maxImageSide || maxImageTiles ? imageSize(data) : undefined) ?? [0, 0];
    const tiles = Math.round(width / TILE_PIXELS) * Math.round(height / TILE_PIXELS);
    const subject = `images[${index}] has`;
    const obstacle =
      excess(width * height, maxImagePixels, 'pixels in an image', subject) ??
      excess(Math.max(width, height), maxImageSide, 'pixels on a side of an image', subject) ??
      excess(tiles, maxImageTiles, 'tiles of 32×32 pixels in an image', subject);
    if (obstacle) return obstacle;
  }
  const bytes = images.reduce((total, { data }) => total + Math.floor((data.length * 3) / 4), 0);
  return (
    excess(images.length, limits.maxImages, 'images', 'the call has') ??
    excess(bytes, limits.maxImageBytes, 'bytes of images', 'the call has')
  );
}

function excess(count: number, limit: number | undefined, unit: string, subject: string): string | undefined {
  if (limit === undefined || count <= limit) return undefined;
  return `takes at most ${limit.toLocaleString('en-US')} ${unit}, and ${subject} ${count.toLocaleString('en-US')}`;
}
