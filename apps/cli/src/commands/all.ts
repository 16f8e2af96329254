import type { Command } from 'commander';
import { addBatch } from './batch';
import { addCalibrate } from './calibrate';
import { addConsole } from './console';
import { addCredits } from './credits';
import { addDefinitions } from './definitions';
import { addDoctor } from './doctor';
import { addEval } from './eval';
import { addGate } from './gate';
import { addLabels } from './labels';
import { addLearn } from './learn';
import { addLogs } from './logs';
import { addQuality } from './quality';
import { addReview } from './review';
import { addRun } from './run';
import { addSimulate } from './simulate';
import { addUsage } from './usage';

export function addAll(program: Command): void {
  addRun(program);
  addGate(program);
  addBatch(program);
  addEval(program);
  addCalibrate(program);
  addLearn(program);
  addReview(program);
  addLabels(program);
  addQuality(program);
  addConsole(program);
  addLogs(program);
  addUsage(program);
  addCredits(program);
  addDefinitions(program);
  addSimulate(program);
  addDoctor(program);
}
