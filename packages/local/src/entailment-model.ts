import { createHash, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type DebertaConfig, debertaGraph, debertaInputs } from './deberta-graph';
import { openPretrained, type Runtime } from './runtime';
import { locateTensors } from './safetensors';
import type { TextLimit } from './text-limit';

export interface EntailmentModel extends TextLimit {
  /** For each hypothesis, the log-odds that it follows from the premise. */
  logOdds(premise: string, hypotheses: readonly string[]): Promise<number[]>;
}

export async function openEntailmentModel(runtime: Runtime, folder: string): Promise<EntailmentModel> {
  const config: DebertaConfig = JSON.parse(await readFile(join(folder, 'config.json'), 'utf8'));
  const graph = { subfolder: '', model_file_name: await saveGraph(folder, config) };
  const { tokenizer, model } = await openPretrained(runtime, folder, graph);
  return {
    maxTokens: config.max_position_embeddings,
    countTokens: (text) => tokenizer.encode(text).length,
    async logOdds(premise, hypotheses) {
      const pairs = hypotheses.map((hypothesis) => tokenizer.encode(premise, { text_pair: hypothesis }));
      const inputs = Object.entries(debertaInputs(config, pairs)).map(([name, { data, shape }]) => [
        name,
        new runtime.Tensor('int64', data, shape),
      ]);
      const { logits } = await model(Object.fromEntries(inputs));
      return (logits.tolist() as [number, number][]).map(([entailed, notEntailed]) => entailed - notEntailed);
    },
  };
}

/** The graph is named by its content, so releases can share a cache, and a cache that has it can be read-only. */
async function saveGraph(folder: string, config: DebertaConfig): Promise<string> {
  const graph = debertaGraph(config, await locateTensors(join(folder, 'model.safetensors')));
  const name = `graph-${createHash('sha256').update(graph).digest('hex').slice(0, 12)}`;
  const path = join(folder, `${name}.onnx`);
  if (!existsSync(path)) {
    const draft = `${path}.${randomUUID()}`;
    await writeFile(draft, graph);
    await rename(draft, path);
  }
  return name;
}
