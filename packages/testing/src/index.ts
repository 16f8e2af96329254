export { type CheckProviderOptions, checkProvider } from './check-provider';
export { type RecordedOptions, recorded } from './recorded';
export { type Script, type ScriptedOptions, type ScriptedProvider, scripted } from './scripted';
export type { SimulatedFault } from './simulator/faults';
export { type SimulatedService, type Simulator, type SimulatorOptions, startSimulator } from './simulator/server';
