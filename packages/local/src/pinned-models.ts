/** The exact files that the answers were measured with. */
export interface Pin {
  readonly revision: string;
  readonly files: Readonly<Record<string, { readonly bytes: number; readonly sha256: string }>>;
}

export const SIMILARITY_MODEL = 'Xenova/all-MiniLM-L6-v2';
export const ENTAILMENT_MODEL = 'MoritzLaurer/deberta-v3-base-zeroshot-v2.0';

export const PINS: ReadonlyMap<string, Pin> = new Map<string, Pin>([
  [
    SIMILARITY_MODEL,
    {
      revision: '751bff37182d3f1213fa05d7196b954e230abad9',
      files: {
        'config.json': { bytes: 650, sha256: '7135149f7cffa1a573466c6e4d8423ed73b62fd2332c575bf738a0d033f70df7' },
        'tokenizer.json': {
          bytes: 711_661,
          sha256: 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0',
        },
        'tokenizer_config.json': {
          bytes: 366,
          sha256: '9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3',
        },
        'onnx/model.onnx': {
          bytes: 90_387_606,
          sha256: '759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e',
        },
      },
    },
  ],
  [
    ENTAILMENT_MODEL,
    {
      revision: '8e7e5af5983a0ddb1a5b45a38b129ab69e2258e8',
      files: {
        'config.json': { bytes: 1016, sha256: 'a1c8011b852ae46d6ac26160d358fa595861d261352885f8f7bfcd2811030d9f' },
        'tokenizer.json': {
          bytes: 8_656_646,
          sha256: '05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202',
        },
        'tokenizer_config.json': {
          bytes: 1256,
          sha256: 'f5a1a74a632c0e9225e09a21ddf60c2e70ef5d3bfc1f261a24fd8ddab27254d2',
        },
        'model.safetensors': {
          bytes: 368_871_908,
          sha256: '6e8f2af78c828dcbd5243aac40fb87430376f0b8a9c288f4993df3ea3558d557',
        },
      },
    },
  ],
]);
