terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 3.0"
    }
  }
}

provider "aws" {
  endpoints {
    route53          = "http://localhost:4566"
    kinesisanalytics = "http://localhost:4566"
  }
}

resource "aws_acm_certificate" "one" {
  domain_name       = "example.com"
  validation_method = "DNS"
}

resource "aws_acm_certificate" "many" {
  domain_name               = "example.com"
  subject_alternative_names = ["www.example.com"]
  validation_method         = "DNS"
}

resource "aws_appautoscaling_policy" "up" {
  name               = "up"
  resource_id        = "service/a/b"
  scalable_dimension = "ecs:service:DesiredCount"
  service_namespace  = "ecs"

  step_scaling_policy_configuration {
    adjustment_type         = "ChangeInCapacity"
    cooldown                = 60
    metric_aggregation_type = "Maximum"

    step_adjustment {
      metric_interval_upper_bound = 0
      scaling_adjustment          = 1
    }

    step_adjustment {
      metric_interval_lower_bound = 0
      scaling_adjustment          = 2
    }
  }
}

resource "aws_autoscaling_group" "pool" {
  min_size             = 1
  max_size             = 2
  launch_configuration = "pool"
  vpc_zone_identifier  = ["subnet-1"]
}

resource "aws_autoscaling_policy" "up" {
  name                     = "up"
  autoscaling_group_name   = "pool"
  min_adjustment_magnitude = 1
}

resource "aws_cognito_user_pool" "people" {
  name = "people"

  password_policy {
    minimum_length                   = 12
    temporary_password_validity_days = 3
  }
}

resource "aws_dx_gateway_association" "office" {
  dx_gateway_id         = "dx-1"
  associated_gateway_id = "vgw-1"
}

resource "aws_ecs_service" "web" {
  name = "web"

  ordered_placement_strategy {
    type = "random"
  }
}

resource "aws_efs_file_system" "home" {
  creation_token = "home"
}

resource "aws_elasticache_cluster" "cache" {
  cluster_id                   = "cache"
  engine                       = "memcached"
  preferred_availability_zones = ["eu-west-1a"]
}

resource "aws_glue_job" "load" {
  name         = "load"
  role_arn     = "arn:aws:iam::123456789012:role/load"
  max_capacity = 2

  command {
    script_location = "s3://jobs/load.py"
  }
}

resource "aws_iam_instance_profile" "web" {
  role = "web" # only one was ever allowed
}

resource "aws_lb_listener_rule" "api" {
  listener_arn = "arn:aws:elasticloadbalancing:eu-west-1:123456789012:listener/app/a/1/2"

  action {
    type             = "forward"
    target_group_arn = "arn:aws:elasticloadbalancing:eu-west-1:123456789012:targetgroup/a/1"
  }

  condition {
    path_pattern {
      values = ["/api/*"]
    }
  }

  condition {
    host_header {
      values = ["example.com"]
    }
  }
}

resource "aws_network_acl" "inner" {
  vpc_id     = "vpc-1"
  subnet_ids = ["subnet-1"]
}

resource "aws_route53_zone" "inner" {
  name = "example.internal"

  vpc {
    vpc_id     = "vpc-1"
    vpc_region = "eu-west-1"
  }
}

resource "aws_route53_record" "blue" {
  zone_id        = aws_route53_zone.inner.zone_id
  name           = "web"
  type           = "A"
  ttl            = 60
  records        = ["192.0.2.1"]
  set_identifier = "blue"

  weighted_routing_policy {
    weight = 10
  }
}

data "aws_availability_zones" "open" {
  exclude_names = ["us-east-1e"]
}

data "aws_iam_role" "web" {
  name = "web"
}

data "aws_lambda_invocation" "ask" {
  function_name = "ask"
  input         = "{}"
}

data "aws_region" "here" {
}

# tfmod-todo(aws-v3-changes, may replace): `aws_acm_certificate.many.domain_validation_options[*].resource_record_name` reads the attribute `domain_validation_options`, which has changed
#   It is now a set, in no fixed order. Use `for_each` over it, with `moved` blocks for the records. Then delete
#   this comment.
# tfmod-todo(aws-v3-changes, may replace): `aws_route53_zone.inner.name` reads the attribute `name`, which has changed
#   It no longer ends with a dot. That matters unless it goes into a record's name. Then delete this comment.
output "reads" {
  value = [
    tolist(aws_acm_certificate.one.domain_validation_options)[0].resource_record_name,
    aws_acm_certificate.many.domain_validation_options[*].resource_record_name,
    [aws_iam_instance_profile.web.role],
    aws_route53_zone.inner.name,
    data.aws_iam_role.web.unique_id,
    tomap(jsondecode(data.aws_lambda_invocation.ask.result))["answer"],
  ]
}
