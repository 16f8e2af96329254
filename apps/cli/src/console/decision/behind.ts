import type { FigureName } from '@decisions/sdk/internal';
import type { QualityReport } from '@decisions/sdk/quality';
import type { Content, Markup } from '../../view/markup';
import { link, type Query } from '../controls';
import { periodQuery } from '../period';

/** Links to the calls that a figure counted, in the report's period. `narrower` is more of the filter of Calls. */
export function behind(
  { name, period }: QualityReport,
  content: Content,
  figure: FigureName,
  narrower?: Query,
): Markup {
  return link(content, 'calls', { decision: name, ...periodQuery(period), figure, ...narrower });
}
