import type { Overview } from '../../core/app/views/overview';
import { Findings } from './findings';
import { GateSection } from './gate-section';
import { MemorySection } from './memory-section';

export function HealthTab({ overview }: { overview: Overview }) {
  return (
    <>
      <GateSection freshness={overview.freshness} />
      <MemorySection />
      <Findings />
    </>
  );
}
