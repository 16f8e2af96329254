import type { LogRow } from '@decisions/sdk';
import { judge, mapMembers, memberOf, riskOf, riskVerdict } from '@decisions/sdk/internal';
import { html } from 'hono/html';
import { answerNotes, verdict } from '../../describe/answer';
import { type Content, named, table, withCommas } from '../../view/markup';
import { count } from '../controls';

/** The risks that decided the verdict come first. */
export function gateSection({ gate, answers = {}, error }: LogRow): Content {
  if (!gate) return undefined;
  const heading = html`<h2>The gate’s verdict: ${gate.verdict}</h2>`;
  if (error) return html`${heading}<p>The call failed, so no risk was judged.</p>`;

  const { allowBelow = 0, denyAbove = 0 } = gate;
  // Older rows have one question, and its cut-offs beside the verdict.
  const all: NonNullable<typeof gate.cutOffs> = gate.cutOffs ?? mapMembers(answers, () => ({ allowBelow, denyAbove }));
  const because = gate.because ?? judge(all, answers).because;
  const risks = Object.entries(answers)
    .sort(([a], [b]) => Number(because.includes(b)) - Number(because.includes(a)))
    .flatMap(([id, answer]) => {
      const cutOffs = memberOf(all, id);
      if (!cutOffs) return [];
      const risk = riskOf(answer);
      const notes = answerNotes(answer).filter((note) => note === 'uncertain' || note === 'taught');
      const cells = [
        named(id),
        html`${risk === undefined ? named(verdict(answer)) : count(risk)} <small>${notes.join(', ')}</small>`,
        html`${count(cutOffs.allowBelow)} ${cutOffs.lapsed && html`<small>calibration lapsed: ${cutOffs.lapsed}</small>`}`,
        count(cutOffs.denyAbove),
        riskVerdict(cutOffs, answer),
      ];
      return [cells];
    });
  return html`${heading}<p>${because.length > 0 ? html`Decided by ${withCommas(because.map(named))}.` : 'Every risk was below its cut-off.'}</p>
${table(['Risk', 'Odds or score', 'Allow below', 'Deny above', 'Verdict'], risks)}`;
}
