"""Lost Victories: the Soviet winter offensive from Stalingrad to the Dnieper."""
