export { chooseTransport } from './choose-transport';
export { createEndpoint, type Endpoint, type HttpOptions, type WireFormat } from './endpoint';
export { readErrorBody } from './error-body';
export { malformed, statusFailure } from './failure';
export type { Fetch } from './fetch-transport';
export { providerMethods } from './provider-methods';
export { joinUrl, keyAdvice, keySetting, publicPart, setting } from './setting';
export { checkLevelCount, collectDeclared, declaredName, expectRecord, unsupported } from './wire-parts';
