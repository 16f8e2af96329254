/** The simulator ends every model's name in this way. */
export function isSimulated(model: string | undefined): boolean {
  return model?.endsWith('-simulated') ?? false;
}
