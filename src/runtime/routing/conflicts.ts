// Finds what two servers claim and only one can have.
import { POLICIES } from './policies.js';
import type { Tenant } from './tenant.js';

/** One sentence for each conflict. */
export function findConflicts(tenants: readonly Tenant[]): string[] {
  const owners = new Map<string, Tenant>();
  const conflicts: string[] = [];
  for (const tenant of tenants) {
    for (const claim of new Set(claimsOf(tenant))) {
      const owner = owners.get(claim);
      if (owner) conflicts.push(`Both ${owner.label} and ${tenant.label} ${claim}.`);
      else owners.set(claim, tenant);
    }
  }
  return conflicts;
}

function claimsOf({ name, handlers, commands, sections }: Tenant): string[] {
  return [
    ...(name ? [`are named ${name}`] : []),
    ...[...handlers.keys()].filter((method) => !POLICIES.has(method)).map((method) => `handle ${method}`),
    ...(handlers.has('workspace/executeCommand') ? commands : []).map((command) => `run the command ${command}`),
    ...(handlers.has('aws/getConfigurationFromServer') ? sections : []).map((one) => `provide the section ${one}`),
  ];
}
