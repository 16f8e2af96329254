import { withoutUndefined } from '@decisions/protocol/internal';
import type { DecisionDefinition } from '../named/definition';
import type { DecisionOptions } from './options';

export function overridden(
  definition: DecisionDefinition,
  options: DecisionOptions,
): DecisionOptions & Pick<DecisionDefinition, 'questions'> {
  const { name: _name, description: _description, calibration: _calibration, model, ...declared } = definition;
  // A declared model belongs to the declared provider.
  const switched = options.provider && declared.provider && options.provider !== declared.provider;
  return { ...declared, model: switched ? undefined : model, ...withoutUndefined(options) };
}
