export type { SimulatedFault } from './simulator/faults';
export { type SimulatedService, type Simulator, type SimulatorOptions, startSimulator } from './simulator/server';
