export {
  choiceConfidence,
  type HttpOptions,
  type JsonEndpoint,
  type JsonEndpointOptions,
  type JsonReply,
  jsonEndpoint,
  scoreConfidence,
} from '@decisions/http';
