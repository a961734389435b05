cost: $$${n}
