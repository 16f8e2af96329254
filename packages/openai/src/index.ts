export { type OpenAIOptions, type OpenAIProvider, openai } from './openai';
