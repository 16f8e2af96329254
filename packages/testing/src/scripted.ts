import {
  DecisionError,
  type DecisionProvider,
  type DecisionRequest,
  type DecisionResponse,
  matchResponse,
  type ProviderAbilities,
  type ProviderPrice,
  parseRequest,
} from '@decisions/protocol';
import { checkOptionNames, isRecord, mapMembers, type ProviderQuestions } from '@decisions/protocol/internal';
import { expand, type ScriptedAnswer } from './scripted-answer';

/** The answers that matter, by question id, or a way to fail. */
export type Script<Questions extends ProviderQuestions = ProviderQuestions> =
  { readonly [Key in keyof Questions]?: ScriptedAnswer<Questions[Key]> } | 'timeout' | 'outage';

export interface ScriptedOptions<Id extends string = string> {
  /** Default: `scripted`. */
  readonly id?: Id | undefined;
  /** Default: 0 actions. */
  readonly price?: ProviderPrice | undefined;
  /** Default: every kind of question, images, the EU and zero retention. */
  readonly abilities?: ProviderAbilities<false> | undefined;
}

export interface ScriptedProvider<Id extends string = string> extends DecisionProvider<Id> {
  /** What it has been asked, oldest first. */
  readonly requests: readonly DecisionRequest[];
}

const MODEL = 'scripted-simulated';
const EVERYTHING: ProviderAbilities<false> = {
  questions: ['odds', 'choice', 'score'],
  images: true,
  regions: ['eu'],
  zeroRetention: true,
};
const FAILURES = {
  timeout: ['decision_timeout', 'timeout', 'timed out'],
  outage: ['decision_unavailable', 'provider_error', 'is down'],
} as const;

/** A provider for tests. A question that the script leaves out gets odds of 0.5, or an even spread with confidence 0. */
export function scripted<Questions extends ProviderQuestions = ProviderQuestions, const Id extends string = 'scripted'>(
  script: NoInfer<Script<Questions> | ((request: DecisionRequest) => Script<Questions>)> = {},
  options: ScriptedOptions<Id> = {},
): ScriptedProvider<NoInfer<Id>> {
  checkOptionNames('scripted()', options, ['id', 'price', 'abilities']);
  const { id = 'scripted' as Id, price = { actions: 0 }, abilities = EVERYTHING } = options;
  const requests: DecisionRequest[] = [];
  return {
    id,
    models: [MODEL, '*'],
    price,
    abilities,
    requests,
    async decide(input, { signal } = {}) {
      signal?.throwIfAborted();
      const request = parseRequest(input);
      requests.push(request);
      const step: unknown = typeof script === 'function' ? await runScript(script, request) : script;
      if (step === 'timeout' || step === 'outage') {
        const [code, reason, what] = FAILURES[step];
        throw new DecisionError(code, `${id} ${what}, as scripted.`, { provider: id, reason });
      }
      return answer(request, step);
    },
  };
}

// A mistake in a script is `decision_invalid`, so that no fallback hides it.

async function runScript(script: (request: DecisionRequest) => unknown, request: DecisionRequest): Promise<unknown> {
  try {
    return await script(request);
  } catch (error) {
    if (error instanceof DecisionError) throw error;
    throw new DecisionError('decision_invalid', `The script threw: ${Object(error).message ?? error}`);
  }
}

function answer(request: DecisionRequest, step: unknown): DecisionResponse {
  if (!isRecord(step)) {
    throw new DecisionError('decision_invalid', 'A script must be answers by question id, "timeout" or "outage".');
  }
  const given = new Map(Object.entries(step));
  const answers = mapMembers(request.questions, (question, id) => expand(question, given.get(id), ['script', id]));
  try {
    return matchResponse(request, { model: MODEL, answers });
  } catch (error) {
    throw new DecisionError('decision_invalid', `The script contradicts itself. ${(error as Error).message}`);
  }
}
