/** Past each of these comes a quick refusal that names it. */
export const LIMITS = {
  textBytes: 1_000_000,
  transportWords: 5_000,
  labels: 256,
  trainingDocuments: 1_000_000,
  requestBytes: 10_000_000,
  uploadBytes: 200_000_000,
} as const;
