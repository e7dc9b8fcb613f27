import { workerData } from 'node:worker_threads';
import { claimBatch, scanBatch, type WorkerData } from './scan-batches';

const work = workerData as WorkerData;
for (let batch; (batch = claimBatch(work)) !== undefined;) work.outbox.postMessage(scanBatch(work, batch));
