// A contributor's own keys, hosts and stores must never be reached by a test.
for (const name of Object.keys(process.env)) {
  if (/^(TYPESAFE_|OPENAI_|DECISIONS_(STORE|ORG|AGENT|DEFINITIONS_FROM)$|(HTTPS?|NO)_PROXY$)/i.test(name))
    delete process.env[name];
}
